package org.lightloop.runtime.run;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.lightloop.api.calibration.OptionalCalibration;
import org.lightloop.api.device.DeviceNeed;
import org.lightloop.api.device.Identity;
import org.lightloop.runtime.calibration.CalibrationStore;
import org.lightloop.runtime.calibration.Calibrations;
import org.lightloop.runtime.calibration.StoredCalibration;
import org.lightloop.runtime.calibration.UnitChange;
import org.lightloop.runtime.engine.Assembly;
import org.lightloop.runtime.engine.Meter;
import org.lightloop.runtime.engine.Optics;
import org.lightloop.runtime.engine.RunFailure;
import org.lightloop.runtime.engine.Suspension;
import org.lightloop.runtime.experiment.Experiment;
import org.lightloop.runtime.experiment.Selection;
import org.lightloop.runtime.store.Documents;
import org.lightloop.runtime.store.RunFolder;
import org.lightloop.runtime.store.StorageException;

/** Makes sure that the bench, the calibrations and the disk are fit for a run to start or go on. */
record Preflight(Facilities facilities, RunFolder folder, Experiment experiment, Journal journal) {
  private static final long SPARE_BYTES = 4 << 20;

  /** Two checkpoints, a third being written and the parameters, with Adam's moments to come. */
  private static final int COPIES_OF_STATE = 10;

  private static final Duration LOOK_AGAIN = Duration.ofSeconds(2);

  /** The run waits for a unit that it has measured on. */
  static final String OTHER_UNIT =
      "what this run has learned and calibrated holds for other devices: ";

  /**
   * Opens the devices, makes missing calibrations and looks at the light.
   *
   * @param acceptsOtherUnits whether the user has agreed to go on with replaced devices
   */
  void check(Workpiece piece, Optional<Meter> meter, boolean acceptsOtherUnits) {
    requireSpace(piece);
    if (meter.isEmpty()) {
      return;
    }
    List<Selection> kinds = facilities.calibrations().neededBy(experiment);
    List<DeviceNeed> needs =
        Stream.concat(
                facilities.calibrations().needs(kinds).stream(),
                Optics.needs(piece.assembly().network()).stream())
            .distinct()
            .toList();
    Map<String, Identity> units = meter.get().lease().require(needs);
    keepUnits(piece, units, acceptsOtherUnits);
    calibrate(piece, kinds, CalibrationStore.Origin.of(experiment.bench(), units), meter.get());

    Optics optics = piece.optics(meter).orElseThrow();
    boolean first = !optics.hasSeenLight();
    try {
      Duration each = optics.preflight();
      long left = Math.max(0, piece.assembly().exposures() - Optics.clock(piece.state()));
      // A simulator's first frames are slow while its code is compiled, and say nothing of later
      // ones.
      String time =
          experiment.hasSimulatedTable()
              ? "no bench time, as it is simulated"
              : "about "
                  + spell(each.multipliedBy(left))
                  + " of bench time at the pace of the reference frames";
      journal.tell(
          "preflight",
          "preflight passed: %d devices, light seen, %d exposures to go, %s"
              .formatted(units.size(), left, time));
    } catch (Suspension e) {
      if (first) {
        throw new RunFailure("the preflight failed: " + e.getMessage());
      }
      throw e;
    }
    meter.get().lease().makeSafe();
  }

  private void keepUnits(Workpiece piece, Map<String, Identity> units, boolean acceptsOtherUnits) {
    RunFolder.Units known = folder.units();
    List<String> replaced = new ArrayList<>(known.replaced());
    String change = UnitChange.describe(known.identities(), units);
    if (!change.isEmpty() && !Optics.scope(piece.state()).counters().isEmpty()) {
      if (!acceptsOtherUnits) {
        throw new Suspension(
            OTHER_UNIT
                + change
                + ". Put the old ones back, or resume the run to recalibrate and go on with these",
            LOOK_AGAIN);
      }
      replaced.add(change);
      journal.tell("identity", "going on with other devices, as asked: " + change);
      Optics.forgetLight(piece.state());
      piece.markUnsaved();
      piece.checkpoint();
    }
    if (!units.equals(known.identities())) {
      Documents.writeJson(folder.unitsFile(), new RunFolder.Units(new TreeMap<>(units), replaced));
    }
  }

  private void calibrate(
      Workpiece piece, List<Selection> kinds, CalibrationStore.Origin bench, Meter meter) {
    Calibrations calibrations = facilities.calibrations();
    Map<String, StoredCalibration> ready = new HashMap<>();
    for (Selection kind : kinds) {
      Path place = folder.calibration(kind.name());
      Optional<StoredCalibration> copy =
          StoredCalibration.at(place).filter(old -> old.holdsFor(bench.identities()));
      if (copy.isEmpty()) {
        piece.rebuild();
      }
      ready.put(
          kind.name(),
          copy.orElseGet(
              () -> calibrations.copy(calibrations.obtain(kind, bench, meter, ready), place)));
    }
    for (OptionalCalibration optional : calibrations.optionalFor(experiment)) {
      calibrateIfWanted(piece, optional, bench, meter, ready)
          .ifPresent(copy -> ready.put(optional.kind(), copy));
    }
  }

  /** A run that has measured takes up no calibration that was made since, unless it has to. */
  private Optional<StoredCalibration> calibrateIfWanted(
      Workpiece piece,
      OptionalCalibration optional,
      CalibrationStore.Origin bench,
      Meter meter,
      Map<String, StoredCalibration> ready) {
    Calibrations calibrations = facilities.calibrations();
    Path place = folder.calibration(optional.kind());
    Optional<StoredCalibration> old = StoredCalibration.at(place);
    boolean keep =
        old.map(copy -> copy.holdsFor(bench.identities()))
            .orElseGet(
                () ->
                    Optics.measurements(piece.state()) > 0
                        && Calibrations.need(optional, meter) != OptionalCalibration.Need.REQUIRED);
    if (keep) {
      return old;
    }
    Optional<StoredCalibration> found = calibrations.obtainOptional(optional, bench, meter, ready);
    if (old.isPresent() || found.isPresent()) {
      piece.rebuild();
    }
    old.ifPresent(StoredCalibration::discardCopy);
    return found.map(stored -> calibrations.copy(stored, place));
  }

  private void requireSpace(Workpiece piece) {
    piece.assembly();
    long needed =
        SPARE_BYTES
            + COPIES_OF_STATE
                * Assembly.parameters(piece.state()).arrays().values().stream()
                    .mapToLong(array -> array.floats().memory().byteSize())
                    .sum();
    StorageException.guard(
        folder.path(),
        () -> {
          long free = Files.getFileStore(folder.path()).getUsableSpace();
          if (free < needed) {
            throw new StorageException(
                "the disk of %s is too full: it has %d MB free, and the run needs %d MB"
                    .formatted(folder.path(), free >> 20, Math.ceilDiv(needed, 1 << 20)));
          }
        });
  }

  private static String spell(Duration time) {
    if (time.toMinutes() < 2) {
      return Math.max(1, time.toSeconds()) + " s";
    }
    return time.toHours() < 2 ? time.toMinutes() + " min" : time.toHours() + " h";
  }
}
