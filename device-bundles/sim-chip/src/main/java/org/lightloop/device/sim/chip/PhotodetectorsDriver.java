package org.lightloop.device.sim.chip;

import org.jspecify.annotations.Nullable;
import org.lightloop.api.device.DeviceException;
import org.lightloop.api.device.Driver;
import org.lightloop.api.device.DriverContext;
import org.lightloop.api.device.Measurement;
import org.lightloop.api.device.PowerMeter;
import org.lightloop.sim.TableDevice;
import org.lightloop.sim.TableDriver;
import org.osgi.service.component.annotations.Component;

/** The driver {@code sim-photodetectors}: a photodetector on each output, behind an ADC. */
@Component(service = Driver.class)
public final class PhotodetectorsDriver extends TableDriver {
  public PhotodetectorsDriver() {
    super("sim-photodetectors", Photodetectors::new);
  }

  private static final class Photodetectors extends TableDevice implements PowerMeter {
    private @Nullable Measurement armedFor;
    private int armedReadings;

    Photodetectors(DriverContext context) {
      super(context);
    }

    @Override
    public double[] readWatts(Measurement measurement) {
      return table.powers(port, measurement, false);
    }

    @Override
    public int bufferLength() {
      return Outputs.MEMORY;
    }

    @Override
    public void arm(Measurement measurement, int readings) {
      armedFor = measurement;
      armedReadings = readings;
    }

    @Override
    public double[] readTriggered(Measurement measurement) {
      if (!measurement.equals(armedFor)) {
        throw new DeviceException("the ADC was not armed for measurement " + measurement.id());
      }
      armedFor = null;
      double[] watts = table.powers(port, measurement, true);
      int readings = watts.length / size().width();
      if (readings != armedReadings) {
        throw new DeviceException(
            "the ADC waited for " + armedReadings + " triggers and got " + readings);
      }
      return watts;
    }
  }
}
