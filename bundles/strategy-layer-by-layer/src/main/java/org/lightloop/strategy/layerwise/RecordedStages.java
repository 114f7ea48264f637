package org.lightloop.strategy.layerwise;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.stream.IntStream;
import org.lightloop.api.data.Floats;
import org.lightloop.api.device.BitFrame;
import org.lightloop.api.device.Size;
import org.lightloop.api.model.Network;
import org.lightloop.api.model.Route;
import org.lightloop.api.model.Stage;
import org.lightloop.api.strategy.Step;
import org.lightloop.api.tensor.Recording;
import org.lightloop.api.tensor.RunState;
import org.lightloop.api.tensor.Tensor;
import org.lightloop.compute.kernel.Bits;
import org.lightloop.compute.kernel.Cores;

/** Stages whose outputs were measured once for every training case, and are played back since. */
record RecordedStages(List<Stage> stages, RunState state) {
  private static final byte FLOATS = 0;

  /** Spikes are kept as bits: a full-size recording would not fit in memory as floats. */
  private static final byte BITS = 1;

  /** Recordings for these stages, and the twin for all others. */
  Route route(Step step) {
    return (stage, input) ->
        stages.contains(stage) ? playBack(stage, input, step.cases()) : stage.twin(input);
  }

  /** Measures {@code next} on the batch and appends its outputs to its recording. */
  void record(Step step, Network network, Stage next) {
    Route known = route(step);
    Recording recording = state.recording(next.name());
    network.forward(
        step.inputs(step.tape(List.of())),
        (stage, input) -> {
          if (!stage.equals(next)) {
            return known.through(stage, input);
          }
          Tensor measured = step.measure(stage, input);
          for (int n = 0; n < measured.size(0); n++) {
            recording.append(encode(measured.sample(n)));
          }
          return measured;
        });
  }

  private Tensor playBack(Stage stage, Tensor input, int[] cases) {
    Tensor output = input.tape().empty(stage.outputShape(input.shape()));
    Recording recording = state.recording(stage.name());
    Cores.forEach(cases.length, n -> decode(recording.row(cases[n]), output.sample(n)));
    return output;
  }

  private static byte[] encode(Floats values) {
    float[] floats = values.toArray();
    if (IntStream.range(0, floats.length).allMatch(i -> floats[i] == 0 || floats[i] == 1)) {
      long[] words = Bits.above(values, 0, new Size(1, floats.length)).words();
      ByteBuffer row =
          ByteBuffer.allocate(1 + words.length * Long.BYTES).order(ByteOrder.LITTLE_ENDIAN);
      row.put(BITS).asLongBuffer().put(words);
      return row.array();
    }
    ByteBuffer row =
        ByteBuffer.allocate(1 + floats.length * Float.BYTES).order(ByteOrder.LITTLE_ENDIAN);
    row.put(FLOATS).asFloatBuffer().put(floats);
    return row.array();
  }

  private static void decode(byte[] bytes, Floats to) {
    ByteBuffer row = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    if (row.get() == BITS) {
      BitFrame frame = BitFrame.dark(new Size(1, to.length()));
      row.asLongBuffer().get(frame.words());
      Bits.unpack(frame, to);
    } else {
      float[] floats = new float[to.length()];
      row.asFloatBuffer().get(floats);
      to.copyFrom(floats);
    }
  }
}
