package org.lightloop.device.dac;

import org.lightloop.api.device.DeviceException;

/** Analog Devices' AD5380: output = 2 Vref code / 16384. It is only written to. */
final class Ad5380 implements Chip {
  private static final int DATA = 3 << 14;
  private static final int OFFSET_TRIM = 2 << 14;
  private static final int GAIN_TRIM = 1 << 14;
  private static final int POWER_UP = 9;
  private static final int CONTROL = 12;
  private static final int INTERNAL_REFERENCE = 1 << 10;
  private static final int HIGH_REFERENCE = 1 << 12;
  private static final int TOP = 0x3FFF;

  private final Spidev bus;
  private final Ad5380Settings settings;

  Ad5380(Spidev bus, Ad5380Settings settings) {
    this.bus = bus;
    this.settings = settings;
  }

  @Override
  public String model() {
    return "AD5380";
  }

  @Override
  public void initialise(int[] channels) {
    bus.send(
        CONTROL << 16
            | (settings.internalReference() ? INTERNAL_REFERENCE : 0)
            | (settings.reference() > 1.25 ? HIGH_REFERENCE : 0));
    for (int channel : channels) {
      bus.send(channel << 16 | GAIN_TRIM | 0x3FFE);
      bus.send(channel << 16 | OFFSET_TRIM | 0x2000);
    }
    bus.send(POWER_UP << 16);
  }

  @Override
  public void write(int channel, double volts) {
    bus.send(channel << 16 | DATA | (int) Math.min(TOP, Math.round(volts / step())));
  }

  @Override
  public boolean answers() {
    return false;
  }

  @Override
  public double read(int channel) {
    throw new DeviceException("the AD5380 is not read back");
  }

  @Override
  public double step() {
    return 2 * settings.reference() / (TOP + 1);
  }
}
