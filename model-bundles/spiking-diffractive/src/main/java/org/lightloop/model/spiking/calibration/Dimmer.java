package org.lightloop.model.spiking.calibration;

import java.util.random.RandomGenerator;
import org.lightloop.api.Seeds;
import org.lightloop.api.calibration.CalibrationBench;
import org.lightloop.api.device.BitFrame;
import org.lightloop.api.device.Size;
import org.lightloop.model.spiking.bench.Frames;
import org.lightloop.model.spiking.bench.Unit;

/**
 * Less light: by the laser if the bench can set it, and otherwise by turning off mirrors at random.
 */
record Dimmer(Size window, boolean hasLaser) {
  static Dimmer of(Geometry geometry, CalibrationBench bench) {
    return new Dimmer(geometry.size(), bench.measure(0, devices -> new Unit(devices).hasLaser()));
  }

  double laserPower(double power) {
    return hasLaser ? power : 1;
  }

  /** Every mirror if the laser dims; otherwise this share of them. */
  BitFrame mirrors(double share) {
    RandomGenerator random = Seeds.stream(0, "dimmer");
    return Frames.where(window, _ -> hasLaser || random.nextDouble() < share);
  }
}
