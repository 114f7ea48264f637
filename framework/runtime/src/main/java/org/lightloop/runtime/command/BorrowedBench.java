package org.lightloop.runtime.command;

import java.util.Map;
import java.util.function.Function;
import org.lightloop.api.device.Identity;
import org.lightloop.api.device.Measurement;
import org.lightloop.api.host.BenchLease;
import org.lightloop.api.host.BenchListener;
import org.lightloop.api.host.Benches;
import org.lightloop.api.host.MeasurementAbandonedException;
import org.lightloop.api.settings.SettingTree;
import org.lightloop.api.settings.SettingValue;
import org.lightloop.runtime.calibration.UnitChange;
import org.lightloop.runtime.engine.Suspension;

/** A bench for the length of one command, which fails where a run would wait. */
final class BorrowedBench implements BenchListener, AutoCloseable {
  private final BenchLease lease;
  private volatile String trouble = "";

  /** The bench cannot be used now. */
  static final class Unavailable extends IllegalStateException {
    private static final long serialVersionUID = 1L;

    Unavailable(String message) {
      super(message);
    }
  }

  private BorrowedBench(Benches benches, SettingTree definition) {
    String name = definition.get("name").map(SettingValue::text).orElse("");
    lease =
        benches
            .tryLease(definition, this)
            .orElseThrow(() -> new Unavailable("the bench '" + name + "' is in use by a run"));
  }

  static <T> T use(Benches benches, SettingTree definition, Function<BenchLease, T> work) {
    try (BorrowedBench bench = new BorrowedBench(benches, definition)) {
      try {
        return work.apply(bench.lease);
      } catch (MeasurementAbandonedException _) {
        throw new Unavailable(bench.trouble);
      } catch (Suspension e) {
        throw new Unavailable(String.valueOf(e.getMessage()));
      }
    }
  }

  @Override
  public void discarded(Measurement attempt, String reason) {
    org.slf4j.LoggerFactory.getLogger(BorrowedBench.class)
        .info("repeating measurement {}: {}", attempt.id(), reason);
  }

  @Override
  public void waiting(String reason) {
    giveUp(reason);
  }

  @Override
  public void resumed() {
    // Never reached: a wait is given up as soon as it begins.
  }

  @Override
  public void identityChanged(String role, Identity before, Identity after) {
    giveUp(UnitChange.describe(Map.of(role, before), Map.of(role, after)));
  }

  @Override
  public void close() {
    lease.close();
  }

  private void giveUp(String reason) {
    trouble = reason;
    lease.abandon();
  }
}
