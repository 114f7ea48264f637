package org.lightloop.compute.kernel;

import org.lightloop.api.data.Floats;

/** Each thread's working memory for one kernel call. It only grows, and ends with its thread. */
final class Scratch {
  private static final ThreadLocal<Floats> MEMORY =
      ThreadLocal.withInitial(() -> Floats.allocate(0));

  private Scratch() {}

  /** Aligned floats of undefined content, valid until this thread asks again. */
  static Floats floats(long length) {
    if (MEMORY.get().length() < length) {
      MEMORY.set(Floats.allocate(Math.toIntExact(length)));
    }
    return MEMORY.get().slice(0, (int) length);
  }
}
