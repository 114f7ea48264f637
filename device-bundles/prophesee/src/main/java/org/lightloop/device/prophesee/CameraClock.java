package org.lightloop.device.prophesee;

/**
 * What the camera's clock shows now, at the least. The stream tells the camera's time only after a
 * delay, so the least delayed word so far is carried forward by the host's clock.
 */
final class CameraClock {
  /** Slow by more than any two crystals differ, so that the estimate is never ahead. */
  private static final double MICROS_PER_HOST_NANO = 0.999e-3;

  private long cameraMicros;
  private long hostNanos;

  CameraClock(long cameraMicros, long hostNanos) {
    this.cameraMicros = cameraMicros;
    this.hostNanos = hostNanos;
  }

  void observe(long streamMicros, long arrivalNanos) {
    if (streamMicros > at(arrivalNanos)) {
      cameraMicros = streamMicros;
      hostNanos = arrivalNanos;
    }
  }

  long at(long nanos) {
    return cameraMicros + (long) ((nanos - hostNanos) * MICROS_PER_HOST_NANO);
  }
}
