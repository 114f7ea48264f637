package org.lightloop.runtime.run;

import java.util.LinkedHashMap;
import java.util.Map;
import org.lightloop.api.control.Bus;
import org.lightloop.runtime.store.Documents;
import org.lightloop.runtime.store.RunFolder;
import org.lightloop.runtime.store.RunRecord;
import org.lightloop.runtime.store.RunStatus;

/** Publishes on a run's topics. Runs go on while there is no bus. */
@FunctionalInterface
public interface Announcer {
  void publish(String topic, Map<String, ?> content, Bus.Delivery delivery);

  /** The content of a run's {@code state} topic. */
  static Map<String, Object> state(RunRecord run, RunFolder folder, RunStatus status) {
    Map<String, Object> state = state(run.id(), folder, run.bench(), status);
    state.put("title", run.title());
    state.put("created", run.created());
    return state;
  }

  /** The state of a run whose record cannot be read. */
  static Map<String, Object> state(String id, RunFolder folder, String bench, RunStatus status) {
    Map<String, Object> state = new LinkedHashMap<>();
    state.put("id", id);
    state.put("folder", folder.path().toString());
    state.put("bench", bench);
    state.put("status", status.status().label());
    if (!status.reason().isEmpty()) {
      state.put("reason", status.reason());
    }
    if (status.status() == RunStatus.Kind.FAILED) {
      state.put("bad_input", status.badInput());
    } else if (status.status() == RunStatus.Kind.COMPLETED) {
      state.put("report", folder.report().toString());
      state.put("result", Documents.readJson(folder.result(), Map.class));
    }
    return state;
  }

  default void announce(String id, String subtopic, Map<String, ?> content, Bus.Delivery delivery) {
    publish("lightloop/run/" + id + "/" + subtopic, content, delivery);
  }
}
