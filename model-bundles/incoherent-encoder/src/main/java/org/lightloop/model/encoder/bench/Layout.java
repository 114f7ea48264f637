package org.lightloop.model.encoder.bench;

import org.lightloop.api.BadInputException;
import org.lightloop.api.device.BinaryDisplay;
import org.lightloop.api.device.BitFrame;
import org.lightloop.api.device.Camera;
import org.lightloop.api.device.Devices;
import org.lightloop.api.device.GreyDisplay;
import org.lightloop.api.device.Size;

/**
 * The bench's geometry, as the sizes of its devices tell it. The second monitor and the output
 * camera give one pixel for each neuron, and the first monitor one for each pixel of the first LCD.
 *
 * @param mirrors DMD mirrors along one pixel of the first LCD
 */
public record Layout(Cells first, Cells second, int mirrors) {
  static Layout of(Devices devices) {
    Size neurons = devices.get(Tap.PHOSPHOR.role(), Camera.class).size();
    Size outputs = devices.get(Tap.OUTPUT.role(), Camera.class).size();
    Size lcd1 = devices.get(Roles.LCD1, GreyDisplay.class).size();
    Size lcd2 = devices.get(Roles.LCD2, GreyDisplay.class).size();
    Size dmd = devices.get(Roles.DMD, BinaryDisplay.class).size();
    int side = Math.max(1, lcd1.width() / neurons.width() - 2 * Cells.MARGIN);
    int block = (lcd2.width() / outputs.width() - 2 * Cells.MARGIN) / neurons.width();
    Layout layout =
        new Layout(
            new Cells(neurons.width(), side, 1),
            new Cells(outputs.width(), neurons.width(), Math.max(1, block)),
            Math.max(1, dmd.width() / side));
    require(Tap.PHOSPHOR.role(), neurons, new Size(neurons.width(), neurons.width()));
    require(Tap.OUTPUT.role(), outputs, new Size(outputs.width(), outputs.width()));
    require(Roles.LCD1, lcd1, layout.first.size());
    require(Roles.LCD2, lcd2, layout.second.size());
    require(Roles.DMD, dmd, layout.dmd());
    require(Tap.FIRST_LCD.role(), devices.get(Tap.FIRST_LCD.role(), Camera.class).size(), lcd1);
    return layout;
  }

  private static void require(String role, Size actual, Size expected) {
    if (!actual.equals(expected)) {
      throw new BadInputException(
          "'%s' has %s pixels, and the encoder's other devices need %s"
              .formatted(role, actual, expected));
    }
  }

  /** LCD pixels along the picture. */
  public int side() {
    return first.weightsAcross();
  }

  private Size dmd() {
    return new Size(side() * mirrors, side() * mirrors);
  }

  /** A grey picture of {@link #side} squared, as the share of mirrors that are on in each pixel. */
  BitFrame halftone(float[] picture) {
    BitFrame pattern = BitFrame.dark(dmd());
    long[] words = pattern.words();
    int side = side();
    int full = mirrors * mirrors;
    for (int row = 0; row < side; row++) {
      for (int column = 0; column < side; column++) {
        int left = Math.min((int) (picture[row * side + column] * full + 0.5f), full);
        int at = (row * side * mirrors + column) * mirrors;
        for (; left > 0; left -= mirrors, at += side * mirrors) {
          long run = (1L << Math.min(left, mirrors)) - 1;
          words[at >>> 6] |= run << at;
          if ((at & 63) + mirrors > Long.SIZE) {
            words[(at >>> 6) + 1] |= run >>> -at;
          }
        }
      }
    }
    return pattern;
  }
}
