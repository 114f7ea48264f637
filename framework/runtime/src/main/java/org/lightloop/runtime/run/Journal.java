package org.lightloop.runtime.run;

import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.lightloop.api.control.Bus;
import org.lightloop.api.device.Measurement;
import org.lightloop.api.model.Stage;
import org.lightloop.api.tensor.Tensor;
import org.lightloop.runtime.engine.Loop;
import org.lightloop.runtime.engine.Witness;
import org.lightloop.runtime.store.EventLog;
import org.lightloop.runtime.store.RunFolder;
import org.lightloop.runtime.store.RunStatus;

/** Tells a run's story: to its event log, and to whoever listens on its topics. */
final class Journal implements Witness {
  private static final long SPAN_NANOS = 1_000_000_000;
  private static final long PROGRESS_NANOS = 200_000_000;

  private final String id;
  private final EventLog log;
  private final Announcer announcer;
  private final Showing showing;
  private long exposures;
  private long swaps;
  private Map<String, String> plugins = Map.of();
  private @Nullable Span span;
  private long progressAt;
  private Loop.@Nullable Place paceFrom;
  private long paceSince;
  private Map<String, Object> progress = Map.of();

  /** Consecutive measurements by the same bundles, which share one line of the log. */
  private static final class Span {
    final Measurement first;
    final Map<String, String> drivers;
    final long since = System.nanoTime();
    long last;

    Span(Measurement first, Map<String, String> drivers) {
      this.first = first;
      this.drivers = Map.copyOf(drivers);
    }

    boolean isContinuedBy(Measurement next, Map<String, String> nextDrivers) {
      return next.purpose() == first.purpose()
          && next.id() == last + 1
          && drivers.equals(nextDrivers);
    }
  }

  Journal(String id, RunFolder folder, Facilities facilities) {
    this.id = id;
    this.log = new EventLog(folder.events());
    announcer = facilities.announcer();
    showing = new Showing(id, folder, facilities);
    EventLog.Totals totals = log.totals();
    exposures = totals.exposures();
    swaps = totals.swaps();
  }

  Showing showing() {
    return showing;
  }

  @Override
  public void saw(Stage stage, Tensor input, Tensor output) {
    showing.measured(stage, input, output);
  }

  synchronized EventLog.Totals totals() {
    return new EventLog.Totals(exposures, swaps);
  }

  @Override
  public synchronized void exposing(int count) {
    exposures += count;
  }

  @Override
  public synchronized void measured(Measurement measurement, Map<String, String> drivers) {
    if (span == null || !span.isContinuedBy(measurement, drivers)) {
      flush();
      span = new Span(measurement, drivers);
    }
    span.last = measurement.id();
    if (System.nanoTime() - span.since > SPAN_NANOS) {
      flush();
    }
  }

  @Override
  public synchronized void tell(String type, String message) {
    Map<String, Object> event = event(type);
    event.put("message", message);
    note(event);
    announcer.announce(id, "event", event, Bus.Delivery.AT_LEAST_ONCE);
  }

  synchronized void swapped(Set<String> bundles) {
    swaps += bundles.size();
    tell("swap", "replaced " + String.join(", ", bundles));
  }

  synchronized void builtWith(Map<String, String> bundles) {
    flush();
    plugins = bundles;
  }

  synchronized void noteStatus(RunStatus status) {
    Map<String, Object> event = event("status");
    event.put("status", status.status().label());
    event.put("message", status.reason());
    note(event);
    paceFrom = null;
  }

  synchronized void flush() {
    if (span != null) {
      Map<String, String> bundles = new TreeMap<>(plugins);
      bundles.putAll(span.drivers);
      Map<String, Object> event = event("measured");
      event.put("purpose", span.first.purpose().name().toLowerCase(Locale.ROOT));
      event.put("first", span.first.id());
      event.put("last", span.last);
      event.put("bundles", bundles);
      span = null;
      log.append(event, totals());
    }
  }

  @Override
  public void calibrating(String kind, long done, long total) {
    progress(new Loop.Place("calibrate " + kind, 0, 1, Math.min(done, total), total, Double.NaN));
  }

  /** Publishes the run's place a few times a second, and at each end of a phase. */
  synchronized void progress(Loop.Place place) {
    long now = System.nanoTime();
    if (paceFrom != null && now - progressAt < PROGRESS_NANOS && place.done() < place.total()) {
      return;
    }
    if (paceFrom == null
        || !paceFrom.phase().equals(place.phase())
        || paceFrom.done() > place.done()) {
      paceFrom = place;
      paceSince = now;
    }
    long paced = place.done() - paceFrom.done();
    Map<String, Object> fields = new LinkedHashMap<>();
    fields.put("phase", place.phase());
    fields.put("phase_index", place.phaseIndex());
    fields.put("phases", place.phases());
    fields.put("done", place.done());
    fields.put("total", place.total());
    fields.put(
        "seconds_left",
        paced == 0 ? 0 : (now - paceSince) / 1e9 / paced * (place.total() - place.done()));
    fields.put("exposures", exposures);
    if (!Double.isNaN(place.loss())) {
      fields.put("loss", place.loss());
    }
    progress = fields;
    progressAt = now;
    announcer.announce(id, "progress", fields, Bus.Delivery.BEST_EFFORT);
    if (place.done() == place.total()) {
      paceFrom = null;
    }
  }

  synchronized Map<String, Object> lastProgress() {
    return progress;
  }

  private void note(Map<String, Object> event) {
    flush();
    log.append(event, totals());
  }

  private static Map<String, Object> event(String type) {
    return new LinkedHashMap<>(Map.of("type", type));
  }
}
