package org.lightloop.bench;

import java.util.HashSet;
import java.util.Set;
import java.util.function.Predicate;
import org.lightloop.api.device.DeviceException;
import org.lightloop.api.host.SwapParticipant;
import org.lightloop.bench.device.DeviceSet;
import org.lightloop.bench.device.DeviceSlot;
import org.lightloop.bench.device.DeviceStatus;
import org.lightloop.bench.device.DeviceStatus.Detail;
import org.lightloop.bench.device.DriverThread;
import org.lightloop.bench.device.Fault;

/** One bench's side of a swap that touches its drivers. */
final class BenchSwap implements SwapParticipant.Hold {
  private final Bench bench;
  private final DeviceSet devices;
  private final Runnable requireNeedsMet;
  private final Set<String> touched = new HashSet<>();
  private final Set<String> wereOpen = new HashSet<>();
  private boolean rollingBack;

  BenchSwap(Bench bench, Predicate<DeviceSlot> isSwapped, Runnable requireNeedsMet) {
    this.bench = bench;
    this.requireNeedsMet = requireNeedsMet;
    devices = bench.devices();
    bench.takeOver(
        DriverThread.GRACE,
        () -> {
          bench.hold(true);
          devices.makeSafe();
          devices.all().stream().filter(isSwapped).forEach(slot -> touched.add(slot.role()));
          devices.all().stream().filter(DeviceSlot::isOpen).forEach(s -> wereOpen.add(s.role()));
          closeTouched();
          devices.all().stream().filter(isSwapped).forEach(DeviceSlot::forgiveStrays);
        });
  }

  /** Only a device that worked before can refuse the swap: a new driver may be its cure. */
  @Override
  public void rebind() {
    bench.takeOver(
        DriverThread.GRACE,
        () -> {
          for (DeviceSlot slot : devices.all()) {
            if (wereOpen.contains(slot.role())) {
              refuseOnFault(() -> devices.open(slot, () -> false));
            }
          }
          refuseOnFault(requireNeedsMet);
        });
  }

  @Override
  public void letGo() {
    rollingBack = true;
    bench.takeOver(DriverThread.GRACE, this::closeTouched);
  }

  @Override
  public void finish(boolean replaced) {
    bench.hold(false);
  }

  private void refuseOnFault(Runnable step) {
    try {
      step.run();
    } catch (Fault e) {
      boolean absent = e.detail() == Detail.DRIVER_MISSING || e.detail() == Detail.AGENT_OFFLINE;
      if (!absent && !rollingBack) {
        throw new DeviceException("on the bench '" + bench.name() + "', " + e.reason());
      }
    }
  }

  private void closeTouched() {
    devices.close(
        slot -> touched.contains(slot.role()),
        slot ->
            new DeviceStatus(
                Detail.SWAPPING, "the device '" + slot.role() + "' is closed for a swap"));
  }
}
