package org.lightloop.device.alp;

import java.lang.foreign.Arena;
import java.time.Duration;
import java.util.List;
import org.lightloop.api.device.BitFrame;
import org.lightloop.api.device.DeviceException;
import org.lightloop.api.device.Identity;
import org.lightloop.api.device.Size;
import org.lightloop.imaging.Area;
import org.lightloop.imaging.Handle;
import org.lightloop.imaging.UnitThread;

/**
 * Uploads, times and shows sequences. Every pattern ends in a dark phase, so the mirrors are off
 * after the last one without a further picture, which would trigger the cameras once more.
 */
final class Projector implements Handle {
  // Between two questions to a unit that is showing a sequence.
  private static final long SHORTEST_NANOS = 200_000;
  private static final long LONGEST_NANOS = 200_000_000;

  private final AlpSettings settings;
  private final AlpUnit unit;
  private final Arena arena = Arena.ofConfined();
  private final Identity identity;
  private final Area area;
  private final Upload upload;
  private boolean knownDark;

  Projector(AlpSettings settings) {
    this.settings = settings;
    unit = new AlpUnit(settings);
    try {
      int type = unit.inquire(Alp.DMD_TYPE);
      if (type == Alp.NO_DMD) {
        throw new DeviceException("the controller has no DMD attached");
      }
      Size dmd = new Size(unit.inquire(Alp.HEIGHT), unit.inquire(Alp.WIDTH));
      area = settings.region().on(dmd);
      upload = new Upload(dmd, area, settings.packedRowBytes(), arena);
      identity =
          new Identity(
                  "ViALUX ALP, DMD type " + type, String.valueOf(unit.inquire(Alp.SERIAL)), false)
              .withSettings(area, Timing.of(settings).shape());
      unit.halt();
      boolean high = settings.synchPolarity() == AlpSettings.Polarity.HIGH;
      unit.control(Alp.SYNCH_POLARITY, high ? Alp.LEVEL_HIGH : Alp.LEVEL_LOW);
      boolean falling = settings.trigger() == AlpSettings.Stepping.FALLING;
      unit.control(Alp.TRIGGER_EDGE, falling ? Alp.EDGE_FALLING : Alp.EDGE_RISING);
      // Only a sequence can tell whether the unit keeps this timing.
      try (AlpUnit.Pictures trial = unit.new Pictures(1)) {
        load(trial, List.of(BitFrame.dark(area.size())), Timing.of(settings));
      }
    } catch (RuntimeException e) {
      close();
      throw e;
    }
  }

  Identity identity() {
    return identity;
  }

  Area area() {
    return area;
  }

  /** More patterns than the unit's memory holds are shown in parts, with a dark pause between. */
  void play(List<BitFrame> patterns, Timing timing) {
    int room = Math.max(1, unit.inquire(Alp.FREE_PICTURES));
    int mode = settings.trigger() == AlpSettings.Stepping.INTERNAL ? Alp.MASTER : Alp.SLAVE;
    for (int from = 0; from < patterns.size(); from += room) {
      show(patterns.subList(from, Math.min(patterns.size(), from + room)), timing, mode);
    }
  }

  /** A halted sequence, or another program, may have left a picture on the mirrors. */
  void blank() {
    unit.halt();
    if (!knownDark) {
      show(List.of(BitFrame.dark(area.size())), Timing.of(settings), Alp.MASTER);
    }
  }

  @Override
  public void close() {
    try (arena) {
      unit.close();
    }
  }

  private void show(List<BitFrame> patterns, Timing timing, int mode) {
    try (AlpUnit.Pictures sequence = unit.new Pictures(patterns.size())) {
      load(sequence, patterns, timing);
      knownDark = false;
      sequence.start(mode);
      long end = System.nanoTime() + 1000L * timing.picture() * patterns.size();
      // The state may still read idle just after the start, so the sequence's length counts too.
      while (!unit.isIdle() || end - System.nanoTime() > 0) {
        long left = end - System.nanoTime();
        UnitThread.pause(Duration.ofNanos(Math.clamp(left, SHORTEST_NANOS, LONGEST_NANOS)));
      }
      sequence.finish();
      knownDark = true;
    }
  }

  private void load(AlpUnit.Pictures sequence, List<BitFrame> patterns, Timing timing) {
    sequence.control(Alp.BINARY_MODE, Alp.WITH_DARK_PHASE);
    sequence.control(Alp.DATA_FORMAT, upload.format());
    for (int from = 0; from < patterns.size(); from += upload.capacity()) {
      UnitThread.pause(Duration.ZERO);
      int to = Math.min(patterns.size(), from + upload.capacity());
      sequence.put(from, to - from, upload.bytesOf(patterns.subList(from, to)));
    }
    timing.apply(sequence);
  }
}
