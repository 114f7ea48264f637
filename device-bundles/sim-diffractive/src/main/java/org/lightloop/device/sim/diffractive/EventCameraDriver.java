package org.lightloop.device.sim.diffractive;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.lightloop.api.device.BitFrame;
import org.lightloop.api.device.DeviceException;
import org.lightloop.api.device.Driver;
import org.lightloop.api.device.DriverContext;
import org.lightloop.api.device.EventSensor;
import org.lightloop.api.device.Measurement;
import org.lightloop.sim.TableDevice;
import org.lightloop.sim.TableDriver;
import org.osgi.service.component.annotations.Component;

/** The driver {@code sim-event-sensor}: an event camera, cut into frames by triggers. */
@Component(service = Driver.class)
public final class EventCameraDriver extends TableDriver {
  public EventCameraDriver() {
    super("sim-event-sensor", EventCamera::new);
  }

  private static final class EventCamera extends TableDevice implements EventSensor {
    private final double contrast;
    private @Nullable Measurement armedFor;
    private int armedFrames;

    EventCamera(DriverContext context) {
      super(context);
      contrast = table.rating(port, "contrast");
    }

    @Override
    public double contrast() {
      return contrast;
    }

    @Override
    public void arm(Measurement measurement, int frames) {
      armedFor = measurement;
      armedFrames = frames;
    }

    @Override
    public List<BitFrame> readSpikes(Measurement measurement) {
      if (!measurement.equals(armedFor)) {
        throw new DeviceException("the sensor was not armed for measurement " + measurement.id());
      }
      armedFor = null;
      List<BitFrame> frames = table.spikes(port, measurement);
      if (frames.size() != armedFrames) {
        throw new DeviceException(
            "the sensor waited for " + armedFrames + " triggers and got " + frames.size());
      }
      return frames;
    }
  }
}
