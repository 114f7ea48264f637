package org.lightloop.device.sim.encoder.table;

import org.lightloop.api.data.Floats;

/** Light that spills from each spot of a square grid to its four neighbours. */
record Crosstalk(int across, double share) {
  float[] spill(Floats light) {
    float[] mixed = light.toArray();
    for (int at = 0; at < mixed.length; at++) {
      int row = at / across;
      int column = at % across;
      float around =
          (row > 0 ? light.get(at - across) : 0) + (row < across - 1 ? light.get(at + across) : 0);
      around +=
          (column > 0 ? light.get(at - 1) : 0) + (column < across - 1 ? light.get(at + 1) : 0);
      mixed[at] += (float) share * around;
    }
    return mixed;
  }
}
