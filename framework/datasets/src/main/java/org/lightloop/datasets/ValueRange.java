package org.lightloop.datasets;

import java.util.Optional;
import org.lightloop.api.BadInputException;
import org.lightloop.api.data.DataArray;
import org.lightloop.api.data.NumberType;

/** What kind of numbers an array holds, which tells how its pictures are scaled to [0, 1]. */
record ValueRange(String origin, NumberType type, double least, double greatest, boolean whole) {
  /** Resampling leaves pictures slightly outside their range. */
  private static final double SLACK = 1e-3;

  /** Refuses values that no network can take. */
  static ValueRange of(String origin, DataArray array) {
    if (array.type().isComplex()) {
      throw new BadInputException(origin + ": holds complex numbers, and real ones are needed");
    }
    float least = 0;
    float greatest = 0;
    boolean whole = true;
    // For bytes it only matters whether any is above 1, and large sets are read after every swap.
    boolean bytes = array.type() == NumberType.UINT8;
    for (int at = 0, length = array.length(); at < length && !(bytes && greatest == 255); at++) {
      float value = (float) array.real(at);
      if (!Float.isFinite(value)) {
        long row = (long) at * (array.shape().isEmpty() ? 1 : array.shape().getFirst()) / length;
        throw new BadInputException(origin + ": row " + row + " has the value " + value);
      }
      least = Math.min(least, value);
      greatest = Math.max(greatest, value);
      whole &= value == Math.rint(value);
    }
    return new ValueRange(origin, array.type(), least, greatest, whole);
  }

  /** The value of a white pixel. */
  double white(Optional<Double> given) {
    double white = given.orElseGet(this::usualWhite);
    if (least < -SLACK * white || greatest > (1 + SLACK) * white) {
      throw new BadInputException(
          "%s: pixels run from %s to %s, which is outside 0 to %s; application.cases.full_scale sets the value of white"
              .formatted(origin, (float) least, (float) greatest, (float) white));
    }
    return white;
  }

  private double usualWhite() {
    if (type == NumberType.UINT16) {
      return 65535;
    }
    return whole && greatest > 1 ? 255 : 1;
  }
}
