package org.lightloop.testkit.plugin;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.lightloop.api.Seeds;
import org.lightloop.api.model.Stage;
import org.lightloop.api.strategy.Phase;
import org.lightloop.api.strategy.Step;
import org.lightloop.api.tensor.ArrayPool;
import org.lightloop.api.tensor.Parameter;
import org.lightloop.api.tensor.Tape;
import org.lightloop.api.tensor.Tensor;

/** One batch of a phase on the {@link ToyNetwork}. */
final class ToyStep implements Step, AutoCloseable {
  static final int CASES = 100;

  private final Phase phase;
  private final long index;
  private final ArrayPool pool;
  private final BiFunction<Stage, Tensor, Tensor> bench;
  private final List<Tape> tapes = new ArrayList<>();

  ToyStep(Phase phase, long index, ArrayPool pool, BiFunction<Stage, Tensor, Tensor> bench) {
    this.phase = phase;
    this.index = index;
    this.pool = pool;
    this.bench = bench;
  }

  @Override
  public int[] cases() {
    long first = index * phase.batch();
    int count = (int) Math.min(phase.batch(), phase.samples() - first);
    return IntStream.range(0, count).map(n -> (int) ((first + n) % CASES)).toArray();
  }

  @Override
  public long index() {
    return index;
  }

  @Override
  public double progress() {
    return (double) index * phase.batch() / phase.samples();
  }

  @Override
  public Tape tape(Collection<Parameter> watched) {
    tapes.add(new Tape(pool, Seeds.stream(1, phase.name(), index, tapes.size()), watched));
    return tapes.getLast();
  }

  @Override
  public Tensor inputs(Tape tape) {
    return ToyNetwork.inputs(cases(), tape);
  }

  @Override
  public Tensor measure(Stage stage, Tensor input) {
    return bench.apply(stage, input);
  }

  @Override
  public double loss(Tensor output) {
    return ToyNetwork.loss(cases(), output);
  }

  @Override
  public void log(String curve, double value) {
    assertTrue(Double.isFinite(value), () -> "'" + curve + "' is " + value + " at step " + index);
  }

  @Override
  public void close() {
    tapes.reversed().forEach(Tape::close);
  }
}
