package org.lightloop.model.unet;

import java.util.OptionalInt;
import org.lightloop.api.model.Workload;
import org.lightloop.api.tensor.RunState;
import org.osgi.service.component.annotations.Component;

/** The benchmark {@code unet3d}: one patch of 32 by 64 by 64. */
@Component
public final class UNet3dWorkload implements Workload {
  @Override
  public String name() {
    return "unet3d";
  }

  @Override
  public Job prepare(OptionalInt active, RunState state) {
    return new UNetJob(state, 1, 32, 64, 64);
  }
}
