package org.lightloop.device.alp;

import java.time.Duration;
import java.util.List;
import org.lightloop.api.BadInputException;

/** A sequence's times in microseconds. An illumination or a pulse width of 0 is ALP's default. */
record Timing(int illuminate, int picture, int synchDelay, int synchWidth, int triggerDelay) {
  private static final double SLOWEST_RATE = 0.1;

  static Timing of(AlpSettings settings) {
    return new Timing(
        micros(settings.illuminateTime().orElse(Duration.ZERO)),
        micros(settings.pictureTime()),
        micros(settings.synchDelay()),
        micros(settings.synchWidth().orElse(Duration.ZERO)),
        micros(settings.triggerDelay()));
  }

  /** The light and the pulse keep their shares of a picture. The delays stay as they are. */
  Timing at(double frameRate) {
    if (!(frameRate >= SLOWEST_RATE)) {
      throw new BadInputException("a DMD shows at least 0.1 patterns a second, not " + frameRate);
    }
    long next = Math.round(1e6 / frameRate);
    return new Timing(
        (int) Math.ceilDiv(illuminate * next, picture),
        (int) next,
        synchDelay,
        (int) Math.ceilDiv(synchWidth * next, picture),
        triggerDelay);
  }

  /**
   * What decides the light at a given frame rate. The rate is left out, since a rig's calibrations
   * cover all that {@link #at} gives.
   */
  List<?> shape() {
    return List.of((double) illuminate / picture, synchDelay);
  }

  /** Sets the times and reads them back. */
  void apply(AlpUnit.Pictures sequence) {
    int least = sequence.inquire(Alp.LEAST_PICTURE_TIME);
    if (picture < least) {
      throw new BadInputException(
          "this DMD needs a picture time of at least " + least + "us, not " + picture + "us");
    } else if (!sequence.time(this)
        || !isNear(sequence.inquire(Alp.PICTURE_TIME), picture)
        || (illuminate != 0 && !isNear(sequence.inquire(Alp.ILLUMINATE_TIME), illuminate))) {
      throw new BadInputException(
          "a picture time of %sus leaves no dark phase after 'illuminate_time', the delays and 'synch_width'"
              .formatted(picture));
    }
  }

  private static boolean isNear(int actual, int wanted) {
    return Math.abs(actual - wanted) <= 1 + wanted / 1000;
  }

  private static int micros(Duration time) {
    return (int) Math.round(time.toNanos() / 1e3);
  }
}
