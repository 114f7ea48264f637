package org.lightloop.imaging;

import java.time.Duration;
import java.util.List;
import org.lightloop.api.BadInputException;
import org.lightloop.api.device.DeviceException;
import org.lightloop.api.device.Identity;

/** A camera as its vendor's library presents it. The first four methods only return a field. */
public interface FrameSource extends Handle {
  Identity identity();

  /** Its own settings that change its counts, such as a gain. */
  List<?> response();

  Area area();

  /** The bits that the sensor really fills. */
  int bitDepth();

  /**
   * Called only while stopped.
   *
   * @throws BadInputException if the camera cannot expose for that long
   */
  void setExposure(double seconds);

  /** Begins to take a frame for each trigger. No frame of an earlier start may follow. */
  void start();

  /** Sends a software trigger. */
  void trigger();

  /**
   * Copies the next frame's area, unflipped, if one comes in time.
   *
   * @throws DeviceException if it is damaged, or does not follow the one before
   */
  boolean next(short[] counts, Duration wait);

  /** Throws {@link DeviceException} if the camera has failed or is gone. */
  void confirm();

  /** Called after each {@link #start}, even one that failed. */
  void stop();
}
