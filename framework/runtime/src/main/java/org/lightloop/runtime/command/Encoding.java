package org.lightloop.runtime.command;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.lightloop.api.application.Batch;
import org.lightloop.api.application.Score;
import org.lightloop.api.application.Split;
import org.lightloop.api.application.Task;
import org.lightloop.api.application.TaskDescription;
import org.lightloop.api.data.DataArray;
import org.lightloop.api.model.Network;
import org.lightloop.api.model.Route;
import org.lightloop.api.model.Stage;
import org.lightloop.api.tensor.Parameter;
import org.lightloop.api.tensor.Tape;
import org.lightloop.api.tensor.Tensor;
import org.lightloop.runtime.engine.DataSet;

/**
 * A task's test cases and then its training cases, as one pass that keeps each output whole. One
 * pass gives every case a measurement id, and so noise, of its own.
 */
record Encoding(Task source) implements Task {
  private static final long FORMAT = 1;

  /** A network without its digital backend. */
  record UpToLatent(Network whole) implements Network {
    @Override
    public List<Stage> stages() {
      return whole.stages();
    }

    @Override
    public List<Parameter> parameters() {
      return whole.parameters();
    }

    @Override
    public Tensor forward(Tensor input, Route route) {
      return whole.latent(input, route);
    }
  }

  @Override
  public TaskDescription description() {
    return source.description();
  }

  @Override
  public int size(Split split) {
    return split == Split.TEST ? source.size(Split.TEST) + source.size(Split.TRAIN) : 0;
  }

  @Override
  public Tensor inputs(Batch batch, Tape tape, boolean augmented) {
    int tested = source.size(Split.TEST);
    int[] cases = batch.cases();
    Tensor inputs =
        tape.empty(
            Stream.concat(Stream.of(cases.length), description().inputShape().stream())
                .mapToInt(side -> side)
                .toArray());
    for (int at = 0; at < cases.length; at++) {
      Batch one =
          cases[at] < tested
              ? new Batch(Split.TEST, new int[] {cases[at]})
              : new Batch(Split.TRAIN, new int[] {cases[at] - tested});
      inputs.sample(at).copyFrom(source.inputs(one, tape, false).floats());
    }
    return inputs;
  }

  /** The file's arrays, from the summaries of the whole pass. */
  Map<String, DataArray> arrays(List<float[]> latents, boolean simulated) {
    Map<String, DataArray> arrays = new HashMap<>();
    int tested = source.size(Split.TEST);
    for (Split split : Split.values()) {
      String prefix = split.name().toLowerCase(Locale.ROOT) + "_";
      List<float[]> rows =
          split == Split.TEST
              ? latents.subList(0, tested)
              : latents.subList(tested, latents.size());
      arrays.put(prefix + "latents", DataArray.ofRows(rows, List.of(latents.getFirst().length)));
      source.annotations(split).forEach((name, array) -> arrays.put(prefix + name, array));
    }
    arrays.put("lightloop_format", DataArray.of(new long[] {FORMAT}));
    if (simulated) {
      arrays.put(DataSet.SIMULATED_KEY, DataArray.of(new long[] {1}));
    }
    return arrays;
  }

  @Override
  public double loss(Batch batch, Network network, Tensor output) {
    throw new UnsupportedOperationException("encoding trains nothing");
  }

  @Override
  public Score score(Batch cases, List<float[]> summaries) {
    throw new UnsupportedOperationException("encoding scores nothing");
  }

  @Override
  public void writePredictions(List<float[]> summaries, Path out) {
    throw new UnsupportedOperationException("encoding predicts nothing");
  }
}
