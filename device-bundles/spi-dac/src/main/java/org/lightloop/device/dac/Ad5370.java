package org.lightloop.device.dac;

import org.lightloop.api.device.DeviceException;

/** Analog Devices' AD5370: output = 4 Vref (code - 4 offset) / 65536, so code 0 is below 0 V. */
final class Ad5370 implements Chip {
  private static final int DATA = 3 << 22;
  private static final int OFFSET_TRIM = 2 << 22;
  private static final int GAIN_TRIM = 1 << 22;
  private static final int NO_OPERATION = 0;
  private static final int CONTROL = 1;
  private static final int OFS0 = 2;
  private static final int OFS1 = 3;
  private static final int READ_BACK = 5;
  private static final int FIRST_CHANNEL = 8;
  private static final int THERMAL_SHUTDOWN = 1 << 1;
  private static final int TOP = 0xFFFF;
  private static final int NO_TRIM = 0x8000;

  private enum Register {
    DATA_A,
    DATA_B,
    OFFSET_TRIM,
    GAIN_TRIM,
    SPECIAL
  }

  private final Spidev bus;
  private final Ad5370Settings settings;

  Ad5370(Spidev bus, Ad5370Settings settings) {
    this.bus = bus;
    this.settings = settings;
    if (answers()) {
      requirePresent(settings.channels().getFirst());
    }
  }

  @Override
  public String model() {
    return "AD5370";
  }

  @Override
  public void initialise(int[] channels) {
    // Without read-back, a changed offset can only be told from the power-on value.
    boolean shifts =
        answers()
            ? fetch(Register.SPECIAL, OFS0) != settings.offset()
                || fetch(Register.SPECIAL, OFS1) != settings.offset()
            : settings.offset() != 0x1555;
    bus.send(CONTROL << 16 | THERMAL_SHUTDOWN);
    bus.send(OFS0 << 16 | settings.offset());
    bus.send(OFS1 << 16 | settings.offset());
    if (shifts) {
      // The offset moves every output, also those of no device, so address 0 zeroes them all.
      bus.send(DATA | code(0));
    }
    for (int channel : channels) {
      bus.send(GAIN_TRIM | FIRST_CHANNEL + channel << 16 | TOP);
      bus.send(OFFSET_TRIM | FIRST_CHANNEL + channel << 16 | NO_TRIM);
    }
  }

  @Override
  public void write(int channel, double volts) {
    bus.send(DATA | FIRST_CHANNEL + channel << 16 | code(volts));
  }

  @Override
  public boolean answers() {
    return settings.readBack();
  }

  /** Uses the offset that the chip has, so that one which lost power does not read as set. */
  @Override
  public double read(int channel) {
    requirePresent(channel);
    int offset = fetch(Register.SPECIAL, channel < 8 ? OFS0 : OFS1);
    return (fetch(Register.DATA_A, FIRST_CHANNEL + channel) - 4 * offset) * step();
  }

  @Override
  public double step() {
    return 4 * settings.reference() / (TOP + 1);
  }

  /** An open or shorted data line reads as all ones or all zeros, which no trim is. */
  private void requirePresent(int channel) {
    int trim = fetch(Register.OFFSET_TRIM, FIRST_CHANNEL + channel);
    if (trim == 0 || trim == TOP) {
      throw new DeviceException(
          "no AD5370 answers on %s; check its power, or set read_back: false if SDO is not wired"
              .formatted(settings.spi().device()));
    }
  }

  private int code(double volts) {
    return (int) Math.min(TOP, Math.round(volts / step()) + 4L * settings.offset());
  }

  private int fetch(Register register, int address) {
    return bus.ask(READ_BACK << 16 | register.ordinal() << 13 | address << 7, NO_OPERATION) & TOP;
  }
}
