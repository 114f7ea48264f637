package org.lightloop.device.sim.diffractive;

import java.util.List;
import org.lightloop.api.device.BinaryDisplay;
import org.lightloop.api.device.BitFrame;
import org.lightloop.api.device.DriverContext;
import org.lightloop.api.device.Measurement;
import org.lightloop.sim.TableDevice;

/** A simulated micromirror display. */
final class Dmd extends TableDevice implements BinaryDisplay {
  private final double frameRate;

  /** A {@code frameRate} of 0 holds each pattern until all has settled. */
  Dmd(DriverContext context, double frameRate) {
    super(context);
    this.frameRate = frameRate;
  }

  @Override
  public double frameRate() {
    return frameRate;
  }

  @Override
  public void play(Measurement measurement, List<BitFrame> patterns) {
    if (frameRate > 0) {
      playAt(measurement, frameRate, patterns);
    } else {
      table.play(port, measurement, patterns);
    }
  }

  @Override
  public void playAt(Measurement measurement, double rate, List<BitFrame> patterns) {
    table.playAt(port, measurement, rate, patterns);
  }

  /** The simulated mirrors are dark whenever no call to play is in progress. */
  @Override
  public void blank() {}
}
