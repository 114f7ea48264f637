package org.lightloop.api.tensor;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.ref.Reference;

/** Views of memory that ND4J or JavaCPP frees once its owner is unreachable. */
final class ForeignMemory {
  private ForeignMemory() {}

  /** The view and its slices keep {@code owner} reachable. The owner must not refer to the view. */
  static MemorySegment view(Object owner, long address, long bytes) {
    return MemorySegment.ofAddress(address)
        .reinterpret(bytes, Arena.ofAuto(), _ -> Reference.reachabilityFence(owner));
  }
}
