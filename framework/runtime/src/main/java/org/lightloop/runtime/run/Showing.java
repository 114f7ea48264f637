package org.lightloop.runtime.run;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.lightloop.api.control.Bus;
import org.lightloop.api.host.Audience;
import org.lightloop.api.model.Stage;
import org.lightloop.api.tensor.RunState;
import org.lightloop.api.tensor.Tensor;
import org.lightloop.runtime.engine.Assembly;
import org.lightloop.runtime.engine.Findings;
import org.lightloop.runtime.engine.TwinBesideBench;
import org.lightloop.runtime.store.Documents;
import org.lightloop.runtime.store.RunFolder;
import org.lightloop.runtime.store.StorageException;
import org.slf4j.LoggerFactory;

/**
 * What a run shows to those who watch it: its curves, and the twin beside the bench. It keeps a
 * copy of the curves, so that a late watcher never has to hold the run.
 */
final class Showing {
  private static final long CURVES_NANOS = Duration.ofSeconds(1).toNanos();

  private final String id;
  private final RunFolder folder;
  private final Announcer announcer;
  private final Audience audience;
  private final TwinBesideBench twins = new TwinBesideBench();
  private volatile List<Map<String, Object>> curves = List.of();
  private volatile boolean simulated;
  private long curvesAt = System.nanoTime();

  Showing(String id, RunFolder folder, Facilities facilities) {
    this.id = id;
    this.folder = folder;
    announcer = facilities.announcer();
    audience = facilities.audience();
  }

  void markSimulated(boolean isSimulated) {
    simulated = isSimulated;
  }

  boolean isSimulated() {
    return simulated;
  }

  void measured(Stage stage, Tensor input, Tensor output) {
    if (audience.isPresent()) {
      twins
          .drawIfDue(stage, input, output)
          .ifPresent(view -> announcer.announce(id, "twin", view, Bus.Delivery.BEST_EFFORT));
    }
  }

  boolean wantsCurves() {
    return audience.isPresent() && System.nanoTime() - curvesAt >= CURVES_NANOS;
  }

  /** Call it between two steps. */
  void copyCurves(Assembly assembly, RunState state) {
    curves = Findings.curves(assembly, state);
    curvesAt = System.nanoTime();
    if (audience.isPresent()) {
      announcer.announce(id, "curves", content(), Bus.Delivery.BEST_EFFORT);
    }
  }

  /** Empty if the run has no curves yet, or has not worked since this controller took it up. */
  Optional<Map<String, Object>> curves() {
    return Optional.of(content()).filter(_ -> !curves.isEmpty());
  }

  /** Leaves the curves in the run's folder. The report has them too, so a full disk may refuse. */
  void save() {
    try {
      curves().ifPresent(content -> Documents.writeJson(folder.curves(), content));
    } catch (StorageException e) {
      LoggerFactory.getLogger(Showing.class).warn("{}", e.getMessage());
    }
  }

  private Map<String, Object> content() {
    return Map.of("simulated", simulated, "curves", curves);
  }
}
