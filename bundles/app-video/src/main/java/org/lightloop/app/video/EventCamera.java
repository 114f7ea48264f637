package org.lightloop.app.video;

import java.util.Arrays;

/**
 * Turns frames into events. A pixel keeps a reference level, and gives an event for each contrast
 * step by which its log brightness has moved away from it.
 */
final class EventCamera {
  /** Black's brightness as a share of the range, which keeps its logarithm finite. */
  private static final double DARK = 0.25;

  /** Keeps rounding from losing the last step of a pixel that returns to an earlier level. */
  private static final double SLACK = 1e-9;

  /** Takes each event. */
  interface Listener {
    void event(int pixel, boolean on);
  }

  /** The log brightness of each grey level, in contrast steps. */
  private final double[] steps = new double[256];

  private final double[] references;

  EventCamera(byte[] firstFrame, double contrast) {
    Arrays.setAll(steps, grey -> StrictMath.log(DARK + grey / 255.0) / contrast);
    references = new double[firstFrame.length];
    Arrays.setAll(references, pixel -> steps[Byte.toUnsignedInt(firstFrame[pixel])]);
  }

  void see(byte[] frame, Listener listener) {
    for (int pixel = 0; pixel < frame.length; pixel++) {
      double change = steps[Byte.toUnsignedInt(frame[pixel])] - references[pixel];
      for (double left = Math.abs(change) + SLACK; left >= 1; left--) {
        references[pixel] += Math.signum(change);
        listener.event(pixel, change > 0);
      }
    }
  }
}
