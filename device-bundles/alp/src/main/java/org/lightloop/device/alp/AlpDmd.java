package org.lightloop.device.alp;

import java.util.List;
import org.lightloop.api.BadInputException;
import org.lightloop.api.device.BinaryDisplay;
import org.lightloop.api.device.BitFrame;
import org.lightloop.api.device.Device;
import org.lightloop.api.device.Identity;
import org.lightloop.api.device.Measurement;
import org.lightloop.api.device.Size;
import org.lightloop.imaging.Area;
import org.lightloop.imaging.UnitThread;

/** A ViALUX DMD. Its synch output triggers the sensors once for each pattern. */
final class AlpDmd implements Device, BinaryDisplay {
  private final UnitThread<Projector> thread;
  private final Identity identity;
  private final Area area;
  private final Timing timing;
  private final boolean clocked;

  AlpDmd(AlpSettings settings) {
    timing = Timing.of(settings);
    clocked = settings.trigger() == AlpSettings.Stepping.INTERNAL;
    String unit = "ALP unit " + settings.serial().orElse(Alp.DEFAULT);
    thread = new UnitThread<>(unit, () -> new Projector(settings));
    identity = thread.fact(Projector::identity);
    area = thread.fact(Projector::area);
  }

  @Override
  public Identity identity() {
    return identity;
  }

  @Override
  public Size size() {
    return area.size();
  }

  @Override
  public void play(Measurement measurement, List<BitFrame> patterns) {
    show(patterns, timing);
  }

  @Override
  public double frameRate() {
    return clocked ? 1e6 / timing.picture() : 0;
  }

  @Override
  public void playAt(Measurement measurement, double frameRate, List<BitFrame> patterns) {
    if (!clocked) {
      throw new BadInputException("its trigger input sets the frame rate");
    }
    show(patterns, timing.at(frameRate));
  }

  @Override
  public void blank() {
    thread.run(Projector::blank);
  }

  @Override
  public void close() {
    thread.close();
  }

  private void show(List<BitFrame> patterns, Timing times) {
    patterns.forEach(pattern -> area.require(pattern.size()));
    thread.run(projector -> projector.play(patterns, times));
  }
}
