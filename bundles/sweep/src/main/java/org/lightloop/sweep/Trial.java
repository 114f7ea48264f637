package org.lightloop.sweep;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/**
 * One setting of the varied keys, and how it fared.
 *
 * @param number from 1
 * @param outcomes one for each budget that it has completed
 * @param reason why it failed or was refused
 */
record Trial(
    int number, Map<String, String> values, Status status, List<Outcome> outcomes, String reason) {
  enum Status {
    RUNNING,
    COMPLETED,
    /** Given up before the last budget. */
    STOPPED,
    /** Its run failed. */
    FAILED,
    /** No run was made. It is tried again when the sweep is continued. */
    REFUSED
  }

  /** A completed run: its folder within the sweep's, and its score on the validation cases. */
  record Outcome(String folder, double score) {}

  Trial(int number, Map<String, String> values) {
    this(number, values, Status.RUNNING, List.of(), "");
  }

  Trial with(Outcome outcome) {
    return new Trial(
        number,
        values,
        status,
        Stream.concat(outcomes.stream(), Stream.of(outcome)).toList(),
        reason);
  }

  Trial ended(Status end, String why) {
    return new Trial(number, values, end, outcomes, why);
  }

  double score() {
    return outcomes.getLast().score();
  }

  String value(String key) {
    return values.getOrDefault(key, "");
  }

  String statusWord() {
    return status.name().toLowerCase(Locale.ROOT);
  }

  Map<String, Object> toJson() {
    Map<String, Object> json = new LinkedHashMap<>();
    json.put("number", number);
    json.put("status", statusWord());
    json.put("values", values);
    json.put(
        "runs",
        outcomes.stream()
            .map(run -> Map.of("folder", run.folder(), "validation", run.score()))
            .toList());
    if (!reason.isEmpty()) {
      json.put("reason", reason);
    }
    return json;
  }

  static Trial from(Fields json) {
    Map<String, String> values = new LinkedHashMap<>();
    json.object("values").names().forEach(key -> values.put(key, json.object("values").text(key)));
    return new Trial(
        (int) json.number("number"),
        values,
        Status.valueOf(json.text("status").toUpperCase(Locale.ROOT)),
        json.objects("runs").stream()
            .map(run -> new Outcome(run.text("folder"), run.number("validation")))
            .toList(),
        json.text("reason"));
  }
}
