package org.lightloop.device.sim.encoder.table;

import org.lightloop.api.data.Floats;

/** Native space that is used again for each sequence, and only ever grows. */
final class Buffer {
  private Floats space = Floats.allocate(1);

  /** Its content is undefined. */
  Floats ofLength(int length) {
    if (space.length() < length) {
      space = Floats.allocate(length);
    }
    return space.slice(0, length);
  }
}
