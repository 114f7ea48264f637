package org.lightloop.compute.kernel;

import java.lang.ref.Reference;
import java.util.ArrayList;
import java.util.List;
import org.lightloop.api.data.Floats;

/**
 * Gives a kernel the addresses of its floats, and holds the floats until it is closed. The
 * collector cannot see an address, and would free an argument in mid-call. For one thread.
 */
final class Pins implements AutoCloseable {
  private final List<Floats> held = new ArrayList<>(4);

  /** The address of {@code floats}, after checking that it is alive and of this length. */
  long address(Floats floats, int length) {
    floats.requireLength(length);
    if (!floats.memory().scope().isAlive()) {
      throw new IllegalStateException("these floats have been freed");
    }
    held.add(floats);
    return floats.memory().address();
  }

  /** The same for values on a lattice, with this many channels. */
  long address(Floats floats, Lattice lattice, int channels) {
    return address(floats, Math.multiplyExact(lattice.rows(), lattice.width() * channels));
  }

  @Override
  public void close() {
    Reference.reachabilityFence(held);
  }
}
