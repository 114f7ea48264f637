package org.lightloop.runtime.command;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.lightloop.api.BadInputException;
import org.lightloop.api.calibration.Calibration;
import org.lightloop.api.calibration.Calibrator;
import org.lightloop.api.calibration.OptionalCalibration;
import org.lightloop.api.control.Request;
import org.lightloop.api.device.Identity;
import org.lightloop.api.host.BenchLease;
import org.lightloop.api.settings.SettingTree;
import org.lightloop.runtime.calibration.CalibrationStore;
import org.lightloop.runtime.calibration.Calibrations;
import org.lightloop.runtime.calibration.StoredCalibration;
import org.lightloop.runtime.engine.Meter;
import org.lightloop.runtime.engine.Witness;
import org.lightloop.runtime.experiment.Selection;
import org.lightloop.runtime.run.Facilities;

/** The {@code calibrate} command: fits a recorded file, or measures on a bench. */
record Calibrate(Facilities facilities) {
  Map<String, Object> execute(Request request) {
    Calibrator<?> calibrator = facilities.plugins().calibrator(request.text("kind"));
    Selection kind = new Selection(calibrator.name(), request.settings().without("bench"));
    kind.settingsFor(calibrator);
    facilities.plugins().renderer();
    Optional<SettingTree> bench = bench(request);
    Optional<Path> file = request.optionalText("file").map(_ -> request.path("file"));
    if (bench.isEmpty() && file.isEmpty()) {
      throw new BadInputException(
          "calibrate needs a recorded file, or a bench (its file or its name)");
    }
    Calibrations calibrations = facilities.calibrations();
    StoredCalibration made;
    if (file.isEmpty()) {
      made =
          BorrowedBench.use(
              facilities.benches(), bench.get(), lease -> measure(kind, bench.get(), lease));
    } else {
      Calibration fitted = fit(calibrator, kind, file.get());
      CalibrationStore.Origin origin =
          bench
              .map(
                  definition ->
                      BorrowedBench.use(
                          facilities.benches(),
                          definition,
                          lease ->
                              CalibrationStore.Origin.of(
                                  definition, lease.require(calibrator.needs()))))
              .orElse(new CalibrationStore.Origin("", "", Map.of()));
      made =
          calibrations
              .store()
              .add(
                  kind,
                  fitted,
                  new CalibrationStore.Origin(
                      file.get().toString(), origin.benchDigest(), origin.identities()));
    }
    Map<String, Object> reply = new LinkedHashMap<>();
    made.card()
        .summary()
        .forEach(
            (name, value) ->
                reply.put(
                    name,
                    value == Math.rint(value) && Math.abs(value) < 1e15
                        ? (Object) value.longValue()
                        : value));
    reply.put("kind", kind.name());
    reply.put("number", made.card().number());
    reply.put(
        "simulated",
        file.isEmpty() && made.card().identities().values().stream().anyMatch(Identity::simulated));
    reply.put("folder", made.folder().toString());
    reply.put("plot", made.plot().toString());
    return reply;
  }

  /** The field {@code bench} is a bench file or a configured bench's name. */
  private Optional<SettingTree> bench(Request request) {
    SettingTree section = request.settings().section("bench");
    Optional<String> named = request.optionalText("bench");
    if (named.isPresent()) {
      boolean isFile = named.get().matches("(?i).*(/.*|\\.ya?ml)");
      section =
          section.with(
              SettingTree.parse(
                  List.of((isFile ? "file=" : "name=") + named.get()),
                  "--bench",
                  request.folder()));
    }
    return Optional.of(section)
        .filter(keys -> !keys.values().isEmpty())
        .map(facilities.benches()::resolve);
  }

  private StoredCalibration measure(Selection kind, SettingTree bench, BenchLease lease) {
    Calibrations calibrations = facilities.calibrations();
    List<Selection> kinds =
        calibrations.withPrerequisites(List.of(kind.name())).stream()
            .map(name -> new Selection(name, SettingTree.EMPTY))
            .toList();
    CalibrationStore.Origin origin =
        CalibrationStore.Origin.of(bench, lease.require(calibrations.needs(kinds)));
    Meter meter = new Meter(lease, Witness.NONE);
    Map<String, StoredCalibration> earlier = new HashMap<>();
    for (Selection prerequisite : kinds.subList(0, kinds.size() - 1)) {
      earlier.put(prerequisite.name(), calibrations.obtain(prerequisite, origin, meter, earlier));
    }
    for (OptionalCalibration optional : calibrations.optionalBefore(kind)) {
      calibrations
          .obtainOptional(optional, origin, meter, earlier)
          .ifPresent(found -> earlier.put(optional.kind(), found));
    }
    return calibrations.measure(kind, origin, meter, earlier);
  }

  private <S extends Record> Calibration fit(Calibrator<S> calibrator, Selection kind, Path file) {
    return calibrator.fit(kind.settingsFor(calibrator), file, facilities.plugins().files());
  }
}
