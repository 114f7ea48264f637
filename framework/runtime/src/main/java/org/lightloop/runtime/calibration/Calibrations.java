package org.lightloop.runtime.calibration;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.LongConsumer;
import java.util.stream.Stream;
import org.lightloop.api.BadInputException;
import org.lightloop.api.calibration.Calibration;
import org.lightloop.api.calibration.CalibrationBench;
import org.lightloop.api.calibration.Calibrator;
import org.lightloop.api.calibration.OptionalCalibration;
import org.lightloop.api.device.DeviceNeed;
import org.lightloop.api.device.Devices;
import org.lightloop.api.device.Measurement;
import org.lightloop.api.model.Model;
import org.lightloop.api.settings.SettingTree;
import org.lightloop.runtime.engine.Meter;
import org.lightloop.runtime.experiment.Experiment;
import org.lightloop.runtime.experiment.Selection;
import org.lightloop.runtime.plugin.Plugins;

/** Finds the calibrations that are needed, and measures those that are missing. */
public record Calibrations(CalibrationStore store, Plugins plugins) {
  /** Its id is that of no measurement that exposes anything. */
  private static final Measurement ENQUIRY =
      new Measurement(Measurement.Purpose.PREFLIGHT, -1, 0, 0);

  /** The calibrations that an experiment's model needs, each after its prerequisites. */
  public List<Selection> neededBy(Experiment experiment) {
    return withPrerequisites(asked(plugins.model(experiment.model().name()), experiment)).stream()
        .map(experiment::calibration)
        .toList();
  }

  /** The kinds that the model itself asks for. */
  public static <S extends Record> List<String> asked(Model<S> model, Experiment experiment) {
    return model.calibrations(experiment.model().settingsFor(model));
  }

  /** Those that the model uses on some benches, with the experiment's own settings laid over. */
  public List<OptionalCalibration> optionalFor(Experiment experiment) {
    return optional(plugins.model(experiment.model().name()), experiment).stream()
        .map(
            each ->
                new OptionalCalibration(
                    each.kind(),
                    each.settings().with(experiment.calibration(each.kind()).settings()),
                    each.need()))
        .toList();
  }

  /** Those that a calibration builds on where the bench has them. */
  public List<OptionalCalibration> optionalBefore(Selection kind) {
    return optional(plugins.calibrator(kind.name()), kind);
  }

  private static <S extends Record> List<OptionalCalibration> optional(
      Model<S> model, Experiment experiment) {
    return model.optionalCalibrations(experiment.model().settingsFor(model));
  }

  private static <S extends Record> List<OptionalCalibration> optional(
      Calibrator<S> calibrator, Selection kind) {
    return calibrator.optionalPrerequisites(kind.settingsFor(calibrator));
  }

  /** Asks the devices, without an exposure, what they need of an optional calibration. */
  public static OptionalCalibration.Need need(OptionalCalibration optional, Meter meter) {
    return meter.lease().measure(ENQUIRY, optional.need());
  }

  /** Like {@link #obtain}, but only as far as the devices need it. */
  public Optional<StoredCalibration> obtainOptional(
      OptionalCalibration optional,
      CalibrationStore.Origin bench,
      Meter meter,
      Map<String, StoredCalibration> earlier) {
    Selection kind = new Selection(optional.kind(), optional.settings());
    boolean wanted =
        switch (need(optional, meter)) {
          case NONE -> false;
          case IF_MADE ->
              store.candidates(kind).stream()
                  .anyMatch(stored -> stored.holdsFor(bench.identities()));
          case REQUIRED -> true;
        };
    return wanted ? Optional.of(obtain(kind, bench, meter, earlier)) : Optional.empty();
  }

  public List<String> withPrerequisites(List<String> kinds) {
    Set<String> ordered = new LinkedHashSet<>();
    kinds.forEach(kind -> visit(kind, new ArrayList<>(), ordered));
    return List.copyOf(ordered);
  }

  private void visit(String kind, List<String> path, Set<String> ordered) {
    if (path.contains(kind)) {
      throw new BadInputException("these calibrations each need the next one first: " + path);
    }
    path.add(kind);
    plugins.calibrator(kind).prerequisites().forEach(earlier -> visit(earlier, path, ordered));
    path.removeLast();
    ordered.add(kind);
  }

  public List<DeviceNeed> needs(List<Selection> kinds) {
    return kinds.stream()
        .flatMap(kind -> plugins.calibrator(kind.name()).needs().stream())
        .distinct()
        .toList();
  }

  /** The exposures of the calibrations that were never made on a bench with this definition. */
  public long exposuresExpected(List<Selection> kinds, SettingTree bench) {
    String digest = CalibrationStore.digest(bench);
    return kinds.stream()
        .filter(
            kind ->
                store.candidates(kind).stream()
                    .noneMatch(stored -> stored.card().benchDigest().equals(digest)))
        .mapToLong(kind -> exposures(plugins.calibrator(kind.name()), kind))
        .sum();
  }

  /**
   * What to build the model on: the copies in a run's folder, and nominal ones in the place of
   * those that are not there yet.
   */
  public Map<String, Calibration> forModel(
      Experiment experiment, Function<String, Optional<StoredCalibration>> copies) {
    Map<String, Calibration> found = new LinkedHashMap<>();
    for (String kind : asked(plugins.model(experiment.model().name()), experiment)) {
      found.put(
          kind,
          copies
              .apply(kind)
              .map(copy -> copy.read(plugins.files()))
              .orElseGet(() -> nominal(plugins.calibrator(kind), experiment.calibration(kind))));
    }
    for (OptionalCalibration optional : optionalFor(experiment)) {
      copies
          .apply(optional.kind())
          .ifPresent(copy -> found.put(optional.kind(), copy.read(plugins.files())));
    }
    return found;
  }

  /** The newest calibration that holds for these units, which is measured if there is none. */
  public StoredCalibration obtain(
      Selection kind,
      CalibrationStore.Origin bench,
      Meter meter,
      Map<String, StoredCalibration> earlier) {
    List<StoredCalibration> candidates = store.candidates(kind);
    List<StoredCalibration> foundations =
        optionalBefore(kind).stream()
            .flatMap(optional -> Stream.ofNullable(earlier.get(optional.kind())))
            .toList();
    Optional<StoredCalibration> valid =
        candidates.stream()
            .filter(stored -> stored.holdsFor(bench.identities()))
            .filter(stored -> foundations.stream().noneMatch(stored::isOlderThan))
            .findFirst();
    if (valid.isPresent()) {
      meter
          .witness()
          .tell(
              "calibration",
              "using %s, made %s".formatted(valid.get().label(), valid.get().card().made()));
      return valid.get();
    }
    candidates.stream()
        .filter(stored -> stored.card().source().equals(bench.source()))
        .findFirst()
        .ifPresent(
            old ->
                meter
                    .witness()
                    .tell(
                        "calibration-invalid",
                        "%s no longer holds: %s"
                            .formatted(
                                old.label(),
                                old.holdsFor(bench.identities())
                                    ? "one that it builds on is newer"
                                    : UnitChange.describe(
                                        old.card().identities(), bench.identities()))));
    return measure(kind, bench, meter, earlier);
  }

  public StoredCalibration measure(
      Selection kind,
      CalibrationStore.Origin bench,
      Meter meter,
      Map<String, StoredCalibration> earlier) {
    Calibrator<?> calibrator = plugins.calibrator(kind.name());
    long exposures = exposures(calibrator, kind);
    meter
        .witness()
        .tell(
            "calibration",
            "measuring the %s calibration: %d exposures".formatted(kind.name(), exposures));
    return store.add(
        kind,
        measure(
            calibrator,
            kind,
            new LentBench(
                meter,
                earlier,
                plugins,
                done -> meter.witness().calibrating(kind.name(), done, exposures))),
        bench);
  }

  /** Copies a calibration into a run's folder. */
  public StoredCalibration copy(StoredCalibration stored, Path target) {
    return stored.copyTo(target, plugins.files());
  }

  private static <S extends Record> Calibration measure(
      Calibrator<S> calibrator, Selection kind, CalibrationBench bench) {
    return calibrator.measure(kind.settingsFor(calibrator), bench);
  }

  private static <S extends Record> Calibration nominal(Calibrator<S> calibrator, Selection kind) {
    return calibrator.nominal(kind.settingsFor(calibrator));
  }

  private static <S extends Record> long exposures(Calibrator<S> calibrator, Selection kind) {
    return calibrator.exposures(kind.settingsFor(calibrator));
  }

  /** Counts ids and the clock from 0, so that a run is the same whoever made its calibrations. */
  private static final class LentBench implements CalibrationBench {
    private final Meter meter;
    private final Map<String, StoredCalibration> earlier;
    private final Plugins plugins;
    private final LongConsumer progress;
    private long id;
    private long clock;

    LentBench(
        Meter meter,
        Map<String, StoredCalibration> earlier,
        Plugins plugins,
        LongConsumer progress) {
      this.progress = progress;
      this.meter = meter;
      this.earlier = earlier;
      this.plugins = plugins;
    }

    @Override
    public <T> T measure(int exposures, Function<Devices, T> work) {
      T result =
          meter.measure(
              new Measurement(Measurement.Purpose.CALIBRATION, id++, 0, clock), exposures, work);
      clock += exposures;
      progress.accept(clock);
      return result;
    }

    @Override
    public Calibration earlier(String kind) {
      return Objects.requireNonNull(earlier.get(kind), () -> kind + " is not a prerequisite")
          .read(plugins.files());
    }

    @Override
    public Optional<Calibration> earlierIfAny(String kind) {
      return Optional.ofNullable(earlier.get(kind)).map(stored -> stored.read(plugins.files()));
    }
  }
}
