package org.lightloop.formats;

import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.lightloop.api.data.EventChunk;
import org.lightloop.api.data.EventRecording;
import org.lightloop.api.device.Size;

/** What {@code inspect} says about an event recording. */
final class EventTotals {
  private long events;
  private long on;
  private long first;
  private long last;
  private long sumX;
  private long sumY;
  private long triggers;

  private EventTotals() {}

  static Map<String, @Nullable Object> of(EventRecording recording) {
    EventTotals totals = new EventTotals();
    for (var chunk = recording.next(); chunk.isPresent(); chunk = recording.next()) {
      totals.add(chunk.get());
    }
    Map<String, @Nullable Object> facts = new LinkedHashMap<>();
    facts.put("events", totals.events);
    facts.put("on", totals.on);
    facts.put("first_us", totals.events == 0 ? null : totals.first);
    facts.put("last_us", totals.events == 0 ? null : totals.last);
    facts.put("sum_x", totals.sumX);
    facts.put("sum_y", totals.sumY);
    facts.put("triggers", totals.triggers);
    facts.put("width", recording.sensor().map(Size::width).orElse(null));
    facts.put("height", recording.sensor().map(Size::height).orElse(null));
    facts.put("cut", recording.isCut());
    return facts;
  }

  private void add(EventChunk chunk) {
    triggers += chunk.triggers().size();
    if (chunk.count() > 0) {
      first = events == 0 ? chunk.micros()[0] : first;
      last = chunk.micros()[chunk.count() - 1];
      events += chunk.count();
    }
    for (int at = 0; at < chunk.count(); at++) {
      on += chunk.on()[at] ? 1 : 0;
      sumX += chunk.x()[at];
      sumY += chunk.y()[at];
    }
  }
}
