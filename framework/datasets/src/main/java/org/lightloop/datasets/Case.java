package org.lightloop.datasets;

import java.util.Optional;
import java.util.OptionalDouble;

/**
 * One input with whatever its files say about it.
 *
 * @param image the picture that the input was encoded from
 * @param angle the viewing angle, in degrees
 */
public record Case(
    Sample input, Optional<String> label, Optional<Sample> image, OptionalDouble angle) {
  public static Case of(Sample input, Optional<String> label) {
    return new Case(input, label, Optional.empty(), OptionalDouble.empty());
  }
}
