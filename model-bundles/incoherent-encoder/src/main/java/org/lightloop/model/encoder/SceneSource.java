package org.lightloop.model.encoder;

import java.util.List;
import org.lightloop.api.BadInputException;
import org.lightloop.api.device.DeviceNeed;
import org.lightloop.api.device.Size;
import org.lightloop.api.tensor.Tape;
import org.lightloop.api.tensor.Tensor;
import org.lightloop.datasets.Augmentation;
import org.lightloop.model.encoder.bench.Frames;
import org.lightloop.model.encoder.bench.Optics;
import org.lightloop.model.encoder.bench.Resampler;
import org.lightloop.model.encoder.bench.Roles;
import org.lightloop.model.encoder.bench.Tap;

/** The real scene. An input is a pose: a slot of the sign changer and an angle in degrees. */
final class SceneSource implements Source {
  private final List<List<float[]>> views;
  private final int side;
  private final Augmentation augmentation;

  /** {@code captured} has a picture for each slot and whole degree. */
  SceneSource(List<List<float[]>> captured, int side, Augmentation augmentation) {
    int own = (int) Math.sqrt(captured.getFirst().getFirst().length);
    Resampler resampler = new Resampler(new Size(own, own), side, 0);
    this.views = own == side ? captured : captured.stream().map(resampler::apply).toList();
    this.side = side;
    this.augmentation = augmentation;
  }

  @Override
  public Tensor seen(Tensor poses) {
    Tape tape = poses.tape();
    Tensor pictures = tape.empty(poses.size(0), side * side);
    for (int n = 0; n < poses.size(0); n++) {
      float[] view = view(poses.sample(n).get(0), poses.sample(n).get(1));
      pictures
          .sample(n)
          .copyFrom(
              tape.isTraining() && augmentation.isOn()
                  ? augmentation.apply(view, side, tape.random())
                  : view);
    }
    return pictures;
  }

  private float[] view(float slot, float degrees) {
    int angles = views.getFirst().size();
    if (!(slot >= 0 && slot < views.size() && degrees >= 0 && degrees <= angles - 1)) {
      throw new BadInputException(
          "the scene was captured for slots 0 to %d and 0 to %d degrees, not for slot %s at %s degrees"
              .formatted(views.size() - 1, angles - 1, slot, degrees));
    }
    return views.get((int) slot).get(Math.round(degrees));
  }

  @Override
  public List<DeviceNeed> needs() {
    return Roles.WITH_SCENE;
  }

  @Override
  public Frames expose(Optics optics, List<float[]> poses, Tap tap) {
    return optics.look(poses, tap);
  }
}
