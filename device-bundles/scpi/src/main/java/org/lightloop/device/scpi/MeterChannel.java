package org.lightloop.device.scpi;

import java.util.Locale;
import org.lightloop.api.device.DeviceException;

/** One channel of a power meter, with its unit and wavelength. */
final class MeterChannel {
  private final Instrument meter;
  private final int channel;
  private final MeterSettings settings;
  private final String query;
  private boolean inDbm;
  private int setUpOn;

  MeterChannel(Instrument meter, int channel, MeterSettings settings) {
    this.meter = meter;
    this.channel = channel;
    this.settings = settings;
    query = Knob.forChannel(settings.commands().read().orElseThrow(), channel);
    setUp();
  }

  double watts() {
    double value = meter.ask(query, Answers::number);
    if (meter.connections() != setUpOn) {
      // A meter that has restarted may read in another unit, or for another wavelength.
      setUp();
      value = meter.ask(query, Answers::number);
    }
    double watts = inDbm ? 1e-3 * Math.pow(10, value / 10) : value;
    if (!Double.isFinite(watts)) {
      throw new DeviceException("the meter reads " + value + " dBm");
    }
    return watts;
  }

  private void setUp() {
    int connection = meter.connections();
    MeterSettings.Commands commands = settings.commands();
    commands.setup().ifPresent(setup -> meter.send(Knob.forChannel(setup, channel)));
    settings.wavelength().ifPresent(length -> tune(length.metres() * 1e9));
    meter.offer(commands.unit().command(channel, "W"));
    // A meter that has no query for its unit reads in watts.
    inDbm = meter.askIfKnown(commands.unit().query(channel), MeterChannel::isDbm).orElse(false);
    setUpOn = connection;
  }

  private void tune(double nanometres) {
    meter.set(
        settings.commands().wavelength(),
        channel,
        nanometres,
        taken -> Math.abs(taken - nanometres) <= 1);
  }

  private static boolean isDbm(String unit) {
    return switch (unit.replace("\"", "").toUpperCase(Locale.ROOT)) {
      case "W", "WATT", "1", "+1" -> false;
      case "DBM", "0", "+0" -> true;
      default -> throw Answers.garbled(unit, "W or DBM");
    };
  }
}
