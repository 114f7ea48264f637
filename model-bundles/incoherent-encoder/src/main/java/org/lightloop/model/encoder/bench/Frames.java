package org.lightloop.model.encoder.bench;

import java.util.ArrayList;
import java.util.List;
import org.lightloop.api.BadInputException;
import org.lightloop.api.device.CameraFrame;

/**
 * What one camera saw of a sequence.
 *
 * @param counts above the black level, frame by frame
 */
public record Frames(Tap tap, List<float[]> counts, boolean saturated) {
  static Frames of(Tap tap, List<CameraFrame> frames, float black) {
    List<float[]> all = new ArrayList<>();
    boolean saturated = false;
    for (CameraFrame frame : frames) {
      float[] counts = new float[frame.counts().length];
      int top = (1 << frame.bitDepth()) - 1;
      for (int pixel = 0; pixel < counts.length; pixel++) {
        int count = Short.toUnsignedInt(frame.counts()[pixel]);
        saturated |= count >= top;
        counts[pixel] = count - black;
      }
      all.add(counts);
    }
    return new Frames(tap, all, saturated);
  }

  /** The counts, for a calibration, which a clipped pixel would spoil. */
  public List<float[]> unclipped() {
    if (saturated) {
      throw new BadInputException(
          "'%s' is saturated; make the lcd calibration again with a shorter %s_exposure"
              .formatted(tap.role(), tap.role()));
    }
    return counts;
  }

  /** The mean of each run of {@code count} frames. */
  public Frames averaged(int count) {
    List<float[]> means = new ArrayList<>();
    for (int first = 0; first < counts.size(); first += count) {
      float[] mean = new float[counts.get(first).length];
      for (float[] frame : counts.subList(first, first + count)) {
        for (int pixel = 0; pixel < mean.length; pixel++) {
          mean[pixel] += frame[pixel] / count;
        }
      }
      means.add(mean);
    }
    return new Frames(tap, means, saturated);
  }

  public double mean() {
    double total = 0;
    for (float[] frame : counts) {
      for (float count : frame) {
        total += (double) count / frame.length;
      }
    }
    return total / counts.size();
  }
}
