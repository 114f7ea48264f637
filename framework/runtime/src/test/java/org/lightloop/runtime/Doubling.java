package org.lightloop.runtime;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.lightloop.api.application.Application;
import org.lightloop.api.application.ApplicationContext;
import org.lightloop.api.application.Batch;
import org.lightloop.api.application.Score;
import org.lightloop.api.application.Split;
import org.lightloop.api.application.Task;
import org.lightloop.api.application.TaskDescription;
import org.lightloop.api.data.DataArray;
import org.lightloop.api.data.DataFiles;
import org.lightloop.api.model.Network;
import org.lightloop.api.settings.NoSettings;
import org.lightloop.api.tensor.Tape;
import org.lightloop.api.tensor.Tensor;

/** Learns to double the numbers in a file, whose last ten are the test cases. */
final class Doubling implements Application<NoSettings> {
  final Set<Integer> trainedOn = ConcurrentHashMap.newKeySet();
  final Set<Integer> validatedOn = ConcurrentHashMap.newKeySet();
  volatile int groupSize = 1;

  @Override
  public String name() {
    return "doubling";
  }

  @Override
  public Class<NoSettings> settingsType() {
    return NoSettings.class;
  }

  @Override
  public Task open(NoSettings settings, ApplicationContext context) {
    float[] values = context.files().read(context.paths().getFirst()).toFloats();
    return new Numbers(values, values.length - 10, context.files(), this);
  }

  @Override
  public Task openCases(
      NoSettings settings, ApplicationContext context, TaskDescription trained, boolean labelled) {
    return new Numbers(
        context.files().read(context.paths().getFirst()).toFloats(), 0, context.files(), this);
  }

  private record Numbers(float[] values, int training, DataFiles files, Doubling owner)
      implements Task {
    @Override
    public TaskDescription description() {
      return new TaskDescription(List.of(1), List.of("double"));
    }

    @Override
    public int size(Split split) {
      return split == Split.TRAIN ? training : values.length - training;
    }

    @Override
    public int group(int trainingCase) {
      return trainingCase / owner.groupSize;
    }

    @Override
    public Tensor inputs(Batch batch, Tape tape, boolean augmented) {
      Tensor inputs = tape.empty(batch.cases().length, 1);
      inputs
          .floats()
          .fill(i -> value(batch, i) + (augmented ? 0.01 * tape.random().nextGaussian() : 0));
      return inputs;
    }

    @Override
    public double loss(Batch batch, Network network, Tensor output) {
      double sum = 0;
      for (int i = 0; i < batch.cases().length; i++) {
        owner.trainedOn.add(batch.cases()[i] + (batch.split() == Split.TEST ? training : 0));
        float error = output.floats().get(i) - 2 * value(batch, i);
        output.gradient().add(i, error);
        sum += error * error;
      }
      return sum / batch.cases().length;
    }

    @Override
    public List<float[]> summarise(Batch batch, Tensor output) {
      return IntStream.range(0, batch.cases().length)
          .mapToObj(i -> output.sample(i).toArray())
          .toList();
    }

    @Override
    public Score score(Batch cases, List<float[]> summaries) {
      if (cases.split() == Split.TRAIN) {
        IntStream.of(cases.cases()).forEach(owner.validatedOn::add);
      }
      double error =
          IntStream.range(0, summaries.size())
              .mapToDouble(i -> Math.abs(summaries.get(i)[0] - 2 * value(cases, i)))
              .average()
              .orElseThrow();
      return new Score(Map.of("error", error), List.of());
    }

    @Override
    public void writePredictions(List<float[]> summaries, Path out) {
      files.write(out, Map.of("", DataArray.of(summaries.getFirst(), 1)));
    }

    private float value(Batch batch, int index) {
      return values[batch.cases()[index] + (batch.split() == Split.TEST ? training : 0)];
    }
  }
}
