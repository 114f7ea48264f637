package org.lightloop.model.encoder;

import java.util.List;
import java.util.OptionalInt;
import org.lightloop.api.Seeds;
import org.lightloop.api.model.ModelContext;
import org.lightloop.api.model.Network;
import org.lightloop.api.model.Workload;
import org.lightloop.api.settings.SettingTree;
import org.lightloop.api.tensor.RunState;
import org.lightloop.api.tensor.Tape;
import org.lightloop.api.tensor.Tensor;
import org.lightloop.compute.kernel.Noise;
import org.lightloop.compute.layer.Losses;
import org.lightloop.model.encoder.calibration.Flawless;
import org.osgi.service.component.annotations.Component;

/**
 * The benchmark {@code encoder}: 1600-36-4-10 with 2% noise, on a flawless bench's calibrations.
 */
@Component
public final class EncoderWorkload implements Workload {
  private static final int BATCH = 256;
  private static final int CLASSES = 10;

  @Override
  public String name() {
    return "encoder";
  }

  @Override
  public Job prepare(OptionalInt active, RunState state) {
    EncoderSettings settings = SettingTree.EMPTY.bind(EncoderSettings.class);
    int side = settings.pictureSide();
    Network network =
        new EncoderModel()
            .build(
                settings,
                new ModelContext(List.of(side, side), CLASSES, 1, state, Flawless.calibrations()));
    int[] labels = Seeds.stream(1, "labels").ints(BATCH, 0, CLASSES).toArray();
    return new Job() {
      @Override
      public Network network() {
        return network;
      }

      @Override
      public Tensor inputs(Tape tape) {
        Tensor pictures = tape.empty(BATCH, side, side);
        Noise.uniform(1, pictures.floats());
        return pictures;
      }

      @Override
      public double loss(Tensor output) {
        return Losses.crossEntropy(output, labels);
      }
    };
  }
}
