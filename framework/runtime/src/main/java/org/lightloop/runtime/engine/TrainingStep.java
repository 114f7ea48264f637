package org.lightloop.runtime.engine;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.lightloop.api.Seeds;
import org.lightloop.api.model.Stage;
import org.lightloop.api.strategy.Step;
import org.lightloop.api.tensor.ArrayPool;
import org.lightloop.api.tensor.Parameter;
import org.lightloop.api.tensor.Tape;
import org.lightloop.api.tensor.Tensor;

/** One batch of a phase, in a run or a benchmark. Closing it returns every array to the pool. */
public final class TrainingStep implements Step, AutoCloseable {
  private final Position position;
  private final Material material;
  private final ArrayPool pool;
  private final List<Tape> tapes = new ArrayList<>();
  private int handedOut;
  private @Nullable Tensor inputs;

  /** Where in a run a step is; its random streams follow from this alone. */
  public record Position(long seed, String phase, long index, double progress) {}

  /** What a step works on. */
  public interface Material {
    int[] cases();

    Tensor inputs(Tape tape);

    double loss(Tensor output);

    Tensor measure(Stage stage, Tensor input);

    void log(String curve, double value);
  }

  public TrainingStep(Position position, Material material, ArrayPool pool) {
    this.position = position;
    this.material = material;
    this.pool = pool;
  }

  @Override
  public int[] cases() {
    return material.cases().clone();
  }

  @Override
  public long index() {
    return position.index;
  }

  @Override
  public double progress() {
    return position.progress;
  }

  @Override
  public Tape tape(Collection<Parameter> watched) {
    return open(++handedOut, watched);
  }

  @Override
  public Tensor inputs(Tape tape) {
    if (inputs == null) {
      inputs = material.inputs(open(0, List.of()));
    }
    return tape.constant(inputs);
  }

  @Override
  public Tensor measure(Stage stage, Tensor input) {
    return material.measure(stage, input);
  }

  @Override
  public double loss(Tensor output) {
    return finite("loss", material.loss(output));
  }

  @Override
  public void log(String curve, double value) {
    material.log(curve, finite(curve, value));
  }

  @Override
  public void close() {
    tapes.reversed().forEach(Tape::close);
  }

  private Tape open(int stream, Collection<Parameter> watched) {
    Tape tape =
        new Tape(
            pool,
            Seeds.stream(position.seed, "step/" + position.phase, position.index, stream),
            watched);
    tapes.add(tape);
    return tape;
  }

  private double finite(String name, double value) {
    if (!Double.isFinite(value)) {
      throw new RunFailure(
          "'%s' is %s at step %d of '%s'; lower the learning rate, or look for values in the data that are not finite"
              .formatted(name, value, position.index + 1, position.phase));
    }
    return value;
  }
}
