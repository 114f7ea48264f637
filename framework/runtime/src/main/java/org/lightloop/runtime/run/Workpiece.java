package org.lightloop.runtime.run;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.lightloop.api.tensor.RunState;
import org.lightloop.runtime.calibration.StoredCalibration;
import org.lightloop.runtime.engine.Assembly;
import org.lightloop.runtime.engine.DataSet;
import org.lightloop.runtime.engine.Loop;
import org.lightloop.runtime.engine.Meter;
import org.lightloop.runtime.engine.Optics;
import org.lightloop.runtime.experiment.Experiment;
import org.lightloop.runtime.plugin.Plugins;
import org.lightloop.runtime.store.Checkpoints;
import org.lightloop.runtime.store.RunFolder;

/**
 * A run's state in memory and the plug-in objects built on it. Both are made when first needed and
 * can be dropped between steps. For one thread at a time.
 */
final class Workpiece {
  private final Facilities facilities;
  private final RunFolder folder;
  private final Experiment experiment;
  private final List<String> outline;
  private final Journal journal;
  private final Checkpoints checkpoints;
  private @Nullable RunState state;
  private @Nullable RunState beforeTrial;
  private @Nullable DataSet data;
  private @Nullable Assembly assembly;
  private @Nullable Loop loop;
  private int generation;
  private boolean unsaved;
  private long savedMeasurements;
  private String damageTold = "";

  Workpiece(
      Facilities facilities,
      RunFolder folder,
      Experiment experiment,
      List<String> outline,
      Journal journal) {
    this.facilities = facilities;
    this.folder = folder;
    this.experiment = experiment;
    this.outline = outline;
    this.journal = journal;
    this.checkpoints = new Checkpoints(folder.checkpoints(), facilities.plugins()::files);
  }

  /** Saves opening the data a second time. */
  void reuse(DataSet opened) {
    data = opened;
  }

  RunState state() {
    if (state == null) {
      state =
          checkpoints.load(
              damage -> {
                if (!damage.equals(damageTold)) {
                  journal.tell("checkpoint-damaged", damage);
                }
                damageTold = damage;
              });
      savedMeasurements = Optics.measurements(state);
    }
    return state;
  }

  Assembly assembly() {
    if (assembly == null) {
      Plugins plugins = facilities.plugins();
      if (data == null) {
        data = DataSet.open(experiment, plugins);
      }
      Assembly built =
          Assembly.build(
              experiment,
              plugins,
              data,
              facilities
                  .calibrations()
                  .forModel(experiment, kind -> StoredCalibration.at(folder.calibration(kind))),
              state());
      built.requireOutline(outline);
      journal.builtWith(plugins.bundles(built.makers()::contains));
      assembly = built;
    }
    return assembly;
  }

  Optional<Optics> optics(Optional<Meter> meter) {
    return meter.map(
        each -> new Optics(each, assembly().network(), experiment.common().drift(), state()));
  }

  Loop loop(Optional<Meter> meter) {
    if (loop == null) {
      loop = new Loop(assembly(), state(), optics(meter), journal);
    }
    return loop;
  }

  void markUnsaved() {
    unsaved = true;
  }

  void checkpoint() {
    if (unsaved && state != null) {
      journal.flush();
      trustLastIfVouchedFor(state);
      checkpoints.save(state, isVouchedFor(Optics.measurements(state), state));
      savedMeasurements = Optics.measurements(state);
      unsaved = false;
      if (assembly != null) {
        journal.showing().copyCurves(assembly, state);
      }
    }
  }

  /** Takes back all that was measured since the light was last seen to be good. */
  void retreatToGoodLight() {
    if (state != null && !isVouchedFor(Optics.measurements(state), state)) {
      trustLastIfVouchedFor(state);
      if (checkpoints.retreat() || unsaved) {
        dropBuilt();
        dropState();
        journal.tell(
            "rewind",
            "what was measured since the last good reference frames will be measured again");
      }
    }
  }

  private void trustLastIfVouchedFor(RunState now) {
    if (isVouchedFor(savedMeasurements, now)) {
      checkpoints.trustLast();
    }
  }

  private boolean isVouchedFor(long measurements, RunState now) {
    return experiment.common().drift().every() == 0 || measurements <= Optics.vouchedFor(now);
  }

  /**
   * After a step was cut short, forgets it: the next use of the state reads the last checkpoint.
   */
  void rewindIfMidStep() {
    if (loop != null && loop.isMidStep()) {
      dropBuilt();
      dropState();
    }
  }

  /** Drops objects whose bundle has stopped outside a swap. */
  void dropDeparted() {
    Plugins plugins = facilities.plugins();
    if (generation != plugins.generation()) {
      generation = plugins.generation();
      List<Object> present = plugins.all(Object.class);
      if ((data != null && !present.contains(data.application()))
          || (assembly != null && !present.containsAll(assembly.makers()))) {
        dropPlugins(true);
      }
    }
  }

  void dropPlugins(boolean withData) {
    dropBuilt();
    if (withData) {
      data = null;
    }
  }

  /** Builds on a copy of the state, which {@link #endTrial} keeps or discards. */
  void beginTrial() {
    dropBuilt();
    beforeTrial = state();
    state = beforeTrial.copy();
    assembly();
  }

  void endTrial(boolean keep) {
    if (beforeTrial == null) {
      return;
    }
    // A state that has not begun may rest on nominal calibrations, so it is never kept.
    if (keep && (unsaved || checkpoints.exist())) {
      beforeTrial.close();
    } else {
      dropPlugins(!keep);
      Objects.requireNonNull(state).close();
      state = beforeTrial;
    }
    beforeTrial = null;
  }

  /** Builds again on new calibrations, from scratch if nothing has been learned yet. */
  void rebuild() {
    dropBuilt();
    if (!unsaved) {
      dropState();
    }
  }

  /** Frees everything. What was not checkpointed is lost. */
  void release() {
    dropPlugins(true);
    dropState();
  }

  private void dropBuilt() {
    if (loop != null) {
      loop.close();
    }
    loop = null;
    assembly = null;
  }

  private void dropState() {
    if (state != null) {
      state.close();
    }
    state = null;
    unsaved = false;
  }
}
