package org.lightloop.model.unet;

import java.util.OptionalInt;
import org.lightloop.api.model.Workload;
import org.lightloop.api.tensor.RunState;
import org.osgi.service.component.annotations.Component;

/** The benchmark {@code unet2d}: eight slices of 256 by 256. */
@Component
public final class UNet2dWorkload implements Workload {
  @Override
  public String name() {
    return "unet2d";
  }

  @Override
  public Job prepare(OptionalInt active, RunState state) {
    return new UNetJob(state, 8, 256, 256);
  }
}
