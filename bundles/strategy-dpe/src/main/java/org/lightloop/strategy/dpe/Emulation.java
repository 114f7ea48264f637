package org.lightloop.strategy.dpe;

import java.util.List;
import java.util.Optional;
import org.lightloop.api.Seeds;
import org.lightloop.api.data.Floats;
import org.lightloop.api.model.BlockUnit;
import org.lightloop.api.model.ResponseTable;
import org.lightloop.api.strategy.Phase;
import org.lightloop.api.strategy.Step;
import org.lightloop.api.tensor.RunState;
import org.lightloop.api.tensor.Tape;
import org.lightloop.api.tensor.Tensor;
import org.lightloop.compute.training.Adam;
import org.lightloop.compute.training.TrainingSettings;

/** The phases that measure one unit and fit its emulator, and the table that they leave. */
final class Emulation {
  private static final int UNSEEN_SERIES = 2;

  private final String rig;
  private final BlockUnit unit;
  private final DpeSettings settings;
  private final int size;
  private final int series;
  private final Floats applied;
  private final Floats measured;
  private final Emulator emulator;
  private final Adam optimiser;
  private final ResponseTable table;

  Emulation(String rig, BlockUnit unit, DpeSettings settings, RunState state, long seed) {
    this.rig = rig;
    this.unit = unit;
    this.settings = settings;
    size = unit.measured().size();
    series = Math.ceilDiv(settings.measurements(), unit.seriesLength());
    applied = state.array("settings", series * unit.seriesLength(), size).floats();
    measured = state.array("responses", series * unit.seriesLength(), size, size).floats();
    emulator = new Emulator(unit, settings.width(), state, Seeds.stream(seed, "surrogate " + rig));
    optimiser =
        new Adam(state.scope("adam"), emulator.parameters(), settings.surrogate().weightDecay());
    int levels = unit.measured().levels();
    int rows = ResponseTable.settings(size, levels);
    table =
        new ResponseTable(
            size,
            levels,
            state.array("values", rows, size, size).floats(),
            Optional.of(state.array("slopes", rows, size, size, size).floats()));
  }

  /**
   * The emulator and its slopes at every joint setting. Training rounds the controls to those, so
   * the emulator is evaluated once and not at each step.
   */
  ResponseTable table() {
    return table;
  }

  List<Phase> phases() {
    int exposures = unit.probe().exposuresPerSample();
    TrainingSettings surrogate = settings.surrogate();
    return List.of(
        new Phase("measuring " + rig, series, 1, Phase.Order.IN_TURN, exposures, this::record),
        new Phase(
            "fitting the physics of " + rig,
            1,
            1,
            Phase.Order.IN_TURN,
            0,
            _ -> emulator.fitPhysics(applied.toArray(), measured.toArray())),
        new Phase(
            "training the surrogate of " + rig,
            surrogate.samples(),
            surrogate.batch(),
            Phase.Order.IN_TURN,
            0,
            this::train),
        new Phase(
            "checking the emulator of " + rig,
            UNSEEN_SERIES,
            UNSEEN_SERIES,
            Phase.Order.IN_TURN,
            exposures,
            this::checkAndAdopt));
  }

  private void record(Step step) {
    Tensor random = randomSettings(step, 1);
    Tensor responses = step.measure(unit.probe(), random);
    applied.part((int) step.index(), series).copyFrom(random.floats());
    measured.part((int) step.index(), series).copyFrom(responses.floats());
  }

  private void train(Step step) {
    try (Tape tape = step.tape(optimiser.parameters())) {
      int[] rows =
          tape.random().ints(settings.surrogate().batch(), 0, applied.length() / size).toArray();
      step.log(
          "loss",
          emulator.loss(tape, pick(applied, rows, size), pick(measured, rows, size * size)));
      tape.backward();
      optimiser.update(tape, settings.surrogate().learningRateAt(step.progress()));
    }
  }

  private void checkAndAdopt(Step step) {
    Tensor random = randomSettings(step, UNSEEN_SERIES);
    float[] truth = step.measure(unit.probe(), random).floats().toArray();
    float[] unseen = random.floats().toArray();
    step.log("relative error of the physics", relativeError(emulator.physical(unseen), truth));
    step.log("relative error of the emulator", relativeError(emulator.predict(unseen), truth));
    ResponseTable fitted = ResponseTable.of(size, table.levels(), emulator::predict);
    table.values().copyFrom(fitted.values());
    table.slopes().orElseThrow().copyFrom(fitted.slopes().orElseThrow());
    unit.deployCalibrated();
  }

  private Tensor randomSettings(Step step, int count) {
    Tape tape = step.tape(List.of());
    Tensor random = tape.empty(count, unit.seriesLength(), size);
    // The end levels are used often, so a share of the draws falls exactly on them.
    random.floats().fill(_ -> Math.clamp(tape.random().nextDouble(-0.07, 1.07), 0, 1));
    return random;
  }

  private static float[] pick(Floats from, int[] rows, int width) {
    float[] picked = new float[rows.length * width];
    for (int i = 0; i < picked.length; i++) {
      picked[i] = from.get(rows[i / width] * width + i % width);
    }
    return picked;
  }

  private static double relativeError(float[] predicted, float[] truth) {
    double error = 0;
    double total = 0;
    for (int i = 0; i < truth.length; i++) {
      error += (predicted[i] - truth[i]) * (predicted[i] - truth[i]);
      total += truth[i] * truth[i];
    }
    return Math.sqrt(error / total);
  }
}
