package org.lightloop.model.mesh;

import java.util.Arrays;
import java.util.List;
import org.lightloop.api.device.DeviceNeed;
import org.lightloop.api.device.Devices;
import org.lightloop.api.model.LightReading;
import org.lightloop.api.model.Rig;

/** The one chip, which computes every block of every layer in turn. */
record ChipRig(VoltageMap map) implements Rig {
  /** Below this share of the calibrated light, the chip counts as dark. */
  static final double DARK = 0.05;

  private static final int READINGS = 4;

  @Override
  public String name() {
    return "chip";
  }

  @Override
  public List<DeviceNeed> needs() {
    return ChipBench.NEEDS;
  }

  @Override
  public int referenceExposures() {
    return 2;
  }

  /** Two settings half a fringe apart, whose sum does not depend on the phases' drift. */
  @Override
  public LightReading readLight(Devices devices) {
    int size = map.heaters().size();
    ChipBench bench = new ChipBench(devices, size);
    float[] ends = new float[2 * size];
    Arrays.fill(ends, size, 2 * size, 1);
    double watts =
        bench.totalPower(map.volts(ends, 0), READINGS)
            + bench.totalPower(map.volts(ends, size), READINGS);
    double level = watts / (size * map.heaters().throughput());
    return new LightReading(
        level, level < DARK ? LightReading.Condition.DARK : LightReading.Condition.GOOD);
  }
}
