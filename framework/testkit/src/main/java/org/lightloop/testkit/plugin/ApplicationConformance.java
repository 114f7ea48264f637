package org.lightloop.testkit.plugin;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.lightloop.api.BadInputException;
import org.lightloop.api.application.Application;
import org.lightloop.api.application.ApplicationContext;
import org.lightloop.api.application.Batch;
import org.lightloop.api.application.Split;
import org.lightloop.api.application.Task;
import org.lightloop.api.application.TaskDescription;
import org.lightloop.api.data.DataFiles;
import org.lightloop.api.model.Network;
import org.lightloop.api.model.Route;
import org.lightloop.api.model.Stage;
import org.lightloop.api.tensor.Parameter;
import org.lightloop.api.tensor.Tape;
import org.lightloop.api.tensor.Tensor;
import org.lightloop.testkit.GradientCheck;

/** Checks an application's task: its cases, its loss and its score. */
public abstract class ApplicationConformance extends PluginConformance<Application<?>> {
  private static final int BATCH = 3;
  private static final double GRADIENT_STEP = 1e-2;
  private static final double GRADIENT_TOLERANCE = 0.02;

  private final DataFiles files = new MemoryFiles();

  private record Unchanged(List<Stage> stages, List<Parameter> parameters) implements Network {
    @Override
    public Tensor forward(Tensor input, Route route) {
      return input;
    }
  }

  protected ApplicationConformance(Supplier<? extends Application<?>> maker) {
    super(maker);
  }

  /**
   * What the application reads through. By default it is in memory, so write the data to it first.
   */
  protected DataFiles files() {
    return files;
  }

  /** The experiment's {@code data.path}; by default there is none. */
  protected List<Path> paths() {
    return List.of();
  }

  /** The shape of a network's answer to these inputs. By default, batch by outputs. */
  protected int[] outputShape(Tensor inputs, TaskDescription description) {
    return new int[] {inputs.size(0), description.outputs().size()};
  }

  /** The task, from a new instance of the application. */
  protected final Task open() {
    return open(plugin(), paths());
  }

  private <S extends Record> Task open(Application<S> application, List<Path> paths) {
    return application.open(settingsOf(application), new ApplicationContext(paths, files(), 1));
  }

  @Test
  final void givesTheSameCasesAfterASwap() {
    Task task = open();
    Task successor = open();
    assertEquals(task.description(), successor.description());
    for (Split split : Split.values()) {
      assertTrue(task.size(split) > 0, "there are no cases in " + split);
      assertEquals(task.size(split), successor.size(split));
    }
    Batch batch = first(BATCH, task, Split.TRAIN);
    try (Tape one = tape(List.of());
        Tape other = tape(List.of())) {
      assertArrayEquals(
          task.inputs(batch, one, true).floats().toArray(),
          successor.inputs(batch, other, true).floats().toArray(),
          "draw random numbers from the context's seed, the batch or the tape");
    }
  }

  @Test
  final void givesFiniteInputsOfTheDescribedSize() {
    Task task = open();
    Batch batch = first(BATCH, task, Split.TRAIN);
    try (Tape tape = tape(List.of())) {
      Tensor inputs = task.inputs(batch, tape, false);
      assertEquals(batch.cases().length, inputs.size(0), "the first axis is the batch");
      assertEquals(
          task.description().inputShape().stream().reduce(1, Math::multiplyExact),
          inputs.sample(0).length(),
          "the values in one case");
      for (float value : inputs.floats().toArray()) {
        assertTrue(Float.isFinite(value), "an input is not finite");
      }
    }
  }

  @Test
  final void hasALossWhoseGradientMatchesFiniteDifferences() {
    Task task = open();
    Batch batch = first(BATCH, task, Split.TRAIN);
    Network network = new Unchanged(List.of(), List.of());
    try (GradientCheck check = new GradientCheck();
        Tape tape = check.tape()) {
      int[] shape = outputShape(task.inputs(batch, tape, false), task.description());
      Parameter output = check.uniform("the output", 0.1, 0.9, shape);
      check.assertLoss(
          each -> task.loss(batch, network, each.use(output)),
          GRADIENT_STEP,
          GRADIENT_TOLERANCE,
          output);
    }
  }

  @Test
  final void scoresTheTestCases() {
    Task task = open();
    Batch all = first(Integer.MAX_VALUE, task, Split.TEST);
    List<float[]> summaries =
        task.infer(
            all,
            () -> tape(List.of()),
            inputs -> {
              Tensor output = inputs.tape().empty(outputShape(inputs, task.description()));
              output.floats().fill(_ -> inputs.tape().random().nextDouble(-1, 1));
              return output;
            });
    assertEquals(all.cases().length, summaries.size(), "one summary for each case");
    Map<String, Double> metrics = task.score(all, summaries).metrics();
    assertFalse(metrics.isEmpty(), "there is no metric");
    metrics.forEach((name, value) -> assertTrue(Double.isFinite(value), name + " is " + value));
  }

  @Test
  final void refusesDataThatIsNotThere() {
    Path absent = Path.of("no-such-data");
    BadInputException refusal =
        assertThrows(BadInputException.class, () -> open(plugin(), List.of(absent)));
    assertTrue(
        String.valueOf(refusal.getMessage()).matches("(?s).*(no-such-data|data\\.path).*"),
        "the message does not name the path: " + refusal.getMessage());
  }

  private static Batch first(int count, Task task, Split split) {
    return new Batch(split, IntStream.range(0, Math.min(count, task.size(split))).toArray());
  }
}
