package org.lightloop.api.device;

import java.util.List;
import org.osgi.annotation.versioning.ConsumerType;

/** A camera that takes one frame for each trigger. */
@ConsumerType
public interface Camera extends Capability {
  Size size();

  @Replayed
  void setExposure(@Limited("exposure") double seconds);

  /**
   * Makes each pixel of later frames the mean of {@code side} by {@code side} sensor pixels. {@link
   * #size} stays the sensor's.
   */
  @Replayed
  default void setBinning(int side) {
    if (side != 1) {
      throw new DeviceException("this camera cannot bin its pixels");
    }
  }

  /** Drops anything held and waits for {@code frames} triggers. Does not block. */
  void arm(Measurement measurement, int frames);

  /** Blocks for all the armed frames. A lost frame is a {@link DeviceException}. */
  List<CameraFrame> readFrames(Measurement measurement);
}
