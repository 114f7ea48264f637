package org.lightloop.bench.device;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.util.concurrent.locks.Lock;
import org.jspecify.annotations.Nullable;
import org.lightloop.api.device.Device;
import org.lightloop.api.device.DeviceException;
import org.lightloop.api.device.OpticalTable;

/** One driver's way to the table: one call at a time, and none once the driver was given up. */
final class TablePass implements InvocationHandler {
  private final Lock turn;
  private volatile @Nullable Device table;

  TablePass(DeviceSlot slot) {
    turn = slot.sharedUse();
    table = slot.connection().orElseThrow().device();
  }

  OpticalTable optics() {
    return Proxies.of(OpticalTable.class, this);
  }

  void revoke() {
    table = null;
  }

  @Override
  public @Nullable Object invoke(Object proxy, Method method, Object[] arguments) throws Throwable {
    try {
      turn.lockInterruptibly();
    } catch (InterruptedException e) {
      throw new DeviceException("interrupted while waiting for the table", e);
    }
    try {
      Device target = table;
      if (target == null) {
        throw new DeviceException("this driver was closed and can no longer reach the table");
      }
      return Proxies.forward(target, method, arguments);
    } finally {
      turn.unlock();
    }
  }
}
