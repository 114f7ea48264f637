package org.lightloop.device.scpi;

import java.util.Map;
import org.lightloop.api.BadInputException;
import org.lightloop.api.device.Device;
import org.lightloop.api.device.Identity;
import org.lightloop.api.device.LightSource;
import org.lightloop.link.Deadline;

/** A laser whose output comes on only after its unit and power have been read back. */
final class Laser implements Device, LightSource {
  private static final int CHANNEL = 1;
  private static final double POWER_TOLERANCE_DB = 0.02;
  private static final double WAVELENGTH_TOLERANCE_NM = 0.01;

  private final Instrument laser;
  private final LaserSettings settings;
  private final LaserSettings.Commands commands;

  Laser(Instrument laser, LaserSettings settings) {
    this.laser = laser;
    this.settings = settings;
    commands = settings.commands();
  }

  @Override
  public Identity identity() {
    return laser.identity().withSettings(settings.fullMilliwatts(), settings.wavelength());
  }

  @Override
  public void setLevel(double level) {
    if (!(level >= 0 && level <= 1)) {
      throw new BadInputException("a laser's level is from 0 to 1, not " + level);
    } else if (level == 0) {
      laser.switchOff(commands.output(), CHANNEL);
      return;
    }
    // Each time, since a unit changed at the front panel would turn dBm into milliwatts.
    laser.set(commands.unit(), CHANNEL, settings.dbmUnit(), unit -> unit == settings.dbmUnit());
    settings.wavelength().ifPresent(length -> tune(length.metres() * 1e9));
    double dbm = Math.rint(1000 * Math.log10(level * settings.fullMilliwatts())) / 100;
    laser.set(commands.power(), CHANNEL, dbm, taken -> Math.abs(taken - dbm) <= POWER_TOLERANCE_DB);
    laser.switchOn(commands.output(), CHANNEL);
    Deadline.after(settings.settle()).await();
  }

  @Override
  public Map<String, Object> report() {
    boolean on = laser.ask(commands.output().query(CHANNEL), Answers::state) != 0;
    return Map.of("identity", laser.name(), "reading", on ? "on" : "off");
  }

  @Override
  public void close() {
    laser.close();
  }

  private void tune(double nanometres) {
    if (!isAt(laser.ask(commands.wavelength().query(CHANNEL), Answers::number), nanometres)) {
      laser.set(commands.wavelength(), CHANNEL, nanometres, taken -> isAt(taken, nanometres));
    }
  }

  /** Lasers answer in metres or in nanometres, which cannot be confused. */
  private static boolean isAt(double answer, double nanometres) {
    return Math.abs((answer < 1 ? answer * 1e9 : answer) - nanometres) <= WAVELENGTH_TOLERANCE_NM;
  }
}
