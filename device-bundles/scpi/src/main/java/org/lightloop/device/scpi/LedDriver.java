package org.lightloop.device.scpi;

import java.util.Arrays;
import java.util.Map;
import org.lightloop.api.BadInputException;
import org.lightloop.api.device.Device;
import org.lightloop.api.device.Driver;
import org.lightloop.api.device.DriverContext;
import org.lightloop.api.device.Identity;
import org.lightloop.api.device.LightSource;
import org.osgi.service.component.annotations.Component;

/**
 * The driver {@code scpi-led}: a lamp whose controller takes a control voltage from a supply. It
 * has the supply's settings, and level 1 is {@code volts.max} on each of its channels.
 */
@Component
public final class LedDriver implements Driver<SupplySettings> {
  @Override
  public String name() {
    return "scpi-led";
  }

  @Override
  public Class<SupplySettings> settingsType() {
    return SupplySettings.class;
  }

  @Override
  public Device open(SupplySettings settings, DriverContext context) {
    Supply supply = new Supply(new Instrument(settings.address(), settings.line()), settings);
    return new Led(supply, settings.volts().max());
  }

  private record Led(Supply supply, double fullVolts) implements Device, LightSource {
    @Override
    public Identity identity() {
      return supply.identity().withSettings(fullVolts);
    }

    @Override
    public void setLevel(double level) {
      if (!(level >= 0 && level <= 1)) {
        throw new BadInputException("a lamp's level is from 0 to 1, not " + level);
      }
      double[] volts = new double[supply.channels()];
      Arrays.fill(volts, level * fullVolts);
      supply.setVoltages(volts);
    }

    @Override
    public Map<String, Object> report() {
      return supply.report();
    }

    @Override
    public void close() {
      supply.close();
    }
  }
}
