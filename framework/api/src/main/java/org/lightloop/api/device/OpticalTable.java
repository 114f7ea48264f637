package org.lightloop.api.device;

import java.util.List;
import org.lightloop.api.BadInputException;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * Simulated optics, as simulated drivers see them. It is the device in the role {@code table}, and
 * only drivers can reach it: models and strategies never do. A {@code port} names a place on the
 * table, such as {@code slm}. A table has only the ports of its family, and throws {@link
 * DeviceException} for any other.
 */
@ConsumerType
public interface OpticalTable extends Capability {
  /** The identity of the simulated unit at a port; it changes with the table's seed or settings. */
  Identity unit(String port);

  Size size(String port);

  /** A figure from the unit's data sheet, such as {@code contrast}. Never a hidden error. */
  double rating(String port, String name);

  /** Sets a level, voltage, exposure or position. */
  void set(String port, double[] values);

  void show(String port, GreyFrame picture);

  /** Plays a sequence. Until the next one, the sensors can be read for this measurement only. */
  void play(String port, Measurement measurement, List<BitFrame> patterns);

  /** Like {@link #play}, at this many patterns a second, which the sensors may not keep up with. */
  default void playAt(
      String port, Measurement measurement, double frameRate, List<BitFrame> patterns) {
    throw new BadInputException("this table does not simulate a frame rate");
  }

  default List<BitFrame> spikes(String port, Measurement measurement) {
    throw new DeviceException("this table has no event sensor at '" + port + "'");
  }

  default List<CameraFrame> frames(String port, Measurement measurement) {
    throw new DeviceException("this table has no camera at '" + port + "'");
  }

  /** Plays rows of voltages, which {@link #powers} can then be asked about. */
  default void drive(String port, Measurement measurement, double[] rows) {
    throw new DeviceException("this table has no modulators at '" + port + "'");
  }

  /**
   * Watts by channel: a row for each row that was driven if {@code triggered}, else one for now.
   */
  default double[] powers(String port, Measurement measurement, boolean triggered) {
    throw new DeviceException("this table has no photodetectors at '" + port + "'");
  }
}
