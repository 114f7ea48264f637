package org.lightloop.compute.kernel;

import org.lightloop.api.BadInputException;
import org.lightloop.api.device.Size;

/** A window of square pixels and the free space that light crosses from it. Lengths in metres. */
public record FreeSpace(Size window, double pitch, double wavelength, double distance) {
  /** The longest side of a window. */
  public static final int LARGEST_SIDE = 4096;

  public FreeSpace {
    if (!(pitch > 0 && wavelength > 0 && Double.isFinite(pitch + wavelength + distance))) {
      throw new BadInputException(
          "the pitch and the wavelength must be above zero, and all lengths finite");
    }
    if (Math.max(window.height(), window.width()) > LARGEST_SIDE) {
      throw new BadInputException(
          "a window of " + window + " pixels is too large; a side may have " + LARGEST_SIDE);
    }
  }

  public FreeSpace at(double otherDistance) {
    return new FreeSpace(window, pitch, wavelength, otherDistance);
  }

  /** How many pixels the steepest ray that the pitch can hold moves sideways, paraxially. */
  double walkOff() {
    return Math.abs(distance) * wavelength / (2 * pitch * pitch);
  }

  /** Whether the Rayleigh-Sommerfeld kernel stays below the Nyquist rate across the window. */
  public boolean samplesKernelWell() {
    return walkOff() >= Math.max(window.height(), window.width()) * (1 - 1e-12);
  }
}
