package org.lightloop.model.encoder;

import java.util.List;
import org.lightloop.api.device.DeviceNeed;
import org.lightloop.api.device.Size;
import org.lightloop.api.tensor.Tensor;
import org.lightloop.model.encoder.bench.Frames;
import org.lightloop.model.encoder.bench.Optics;
import org.lightloop.model.encoder.bench.Resampler;
import org.lightloop.model.encoder.bench.Roles;
import org.lightloop.model.encoder.bench.Tap;

/** Pictures on the DMD, resized to the LCD's pixels. */
final class DmdSource implements Source {
  private final Resampler sharp;
  private final Resampler blurred;
  private final boolean unchanged;

  DmdSource(Size pictures, int side, double blur) {
    sharp = new Resampler(pictures, side, 0);
    blurred = new Resampler(pictures, side, blur);
    unchanged = blur == 0 && pictures.equals(new Size(side, side));
  }

  @Override
  public Tensor seen(Tensor inputs) {
    return unchanged ? inputs : blurred.apply(inputs);
  }

  @Override
  public List<DeviceNeed> needs() {
    return Roles.ENCODER;
  }

  @Override
  public Frames expose(Optics optics, List<float[]> inputs, Tap tap) {
    return optics.expose(sharp.apply(inputs), tap);
  }
}
