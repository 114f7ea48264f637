package org.lightloop.device.sim.encoder;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.lightloop.api.device.Camera;
import org.lightloop.api.device.CameraFrame;
import org.lightloop.api.device.DeviceException;
import org.lightloop.api.device.Driver;
import org.lightloop.api.device.DriverContext;
import org.lightloop.api.device.Measurement;
import org.lightloop.sim.TableDevice;
import org.lightloop.sim.TableDriver;
import org.osgi.service.component.annotations.Component;

/** The driver {@code sim-camera}: a triggered camera that can bin its pixels. */
@Component(service = Driver.class)
public final class CameraDriver extends TableDriver {
  public CameraDriver() {
    super("sim-camera", TableCamera::new);
  }

  private static final class TableCamera extends TableDevice implements Camera {
    private @Nullable Measurement armedFor;
    private int armedFrames;

    TableCamera(DriverContext context) {
      super(context);
    }

    @Override
    public void setExposure(double seconds) {
      table.set(port, new double[] {seconds});
    }

    @Override
    public void setBinning(int side) {
      table.set(port + "/binning", new double[] {side});
    }

    @Override
    public void arm(Measurement measurement, int frames) {
      armedFor = measurement;
      armedFrames = frames;
    }

    @Override
    public List<CameraFrame> readFrames(Measurement measurement) {
      List<CameraFrame> frames =
          measurement.equals(armedFor) ? table.frames(port, measurement) : List.of();
      armedFor = null;
      if (frames.isEmpty() || frames.size() != armedFrames) {
        throw new DeviceException(
            "'%s' took %d of %d frames of measurement %d"
                .formatted(port, frames.size(), armedFrames, measurement.id()));
      }
      return frames;
    }
  }
}
