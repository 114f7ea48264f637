package org.lightloop.model.encoder;

import java.util.Collections;
import java.util.List;
import org.lightloop.api.device.DeviceNeed;
import org.lightloop.api.tensor.Tensor;
import org.lightloop.model.encoder.bench.Frames;
import org.lightloop.model.encoder.bench.Optics;
import org.lightloop.model.encoder.bench.Tap;

/** How a task's inputs become light on the first LCD. */
sealed interface Source permits DmdSource, SceneSource {
  /** The pictures that the first LCD is expected to see, without a gradient. */
  Tensor seen(Tensor inputs);

  List<DeviceNeed> needs();

  /** Puts each input before the encoder, and gives a camera's frames. */
  Frames expose(Optics optics, List<float[]> inputs, Tap tap);

  /** The same, with each frame the mean of {@code count} exposures in a row. */
  default Frames average(Optics optics, List<float[]> inputs, Tap tap, int count) {
    List<float[]> repeated =
        inputs.stream().flatMap(input -> Collections.nCopies(count, input).stream()).toList();
    return expose(optics, repeated, tap).averaged(count);
  }
}
