package org.lightloop.bench.device;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * The threads that were given up inside one device's driver, because they ignored an interrupt.
 * While there are too many the device is not opened again, so they cannot pile up.
 */
final class Strays {
  private static final int MOST = 3;

  private final Map<Thread, String> calls = new HashMap<>();
  private volatile boolean returned;

  synchronized void add(Thread thread, String call) {
    calls.put(thread, call);
  }

  synchronized void remove(Thread thread) {
    calls.remove(thread);
    returned = true;
  }

  synchronized boolean holds(Thread thread) {
    return calls.containsKey(thread);
  }

  /** The call that keeps the device from being opened, if one does. */
  synchronized Optional<String> obstacle() {
    return calls.values().stream()
        .filter(call -> calls.size() >= MOST || call.equals("open") || call.equals("close"))
        .findFirst();
  }

  /** Whether one came back since {@link #settle}, and so may have changed the device's state. */
  boolean hasReturned() {
    return returned;
  }

  void settle() {
    returned = false;
  }

  /** A new driver starts with a clean record: replacing a stuck one is the user's way out. */
  synchronized void forgive() {
    calls.clear();
  }
}
