package org.lightloop.itests.harness;

import static org.junit.jupiter.api.Assertions.assertFalse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import org.lightloop.api.control.Message;
import org.lightloop.mqtt.client.ControllerClient;
import org.lightloop.testkit.Eventually;

/** The latest state and progress of a run, from its MQTT topics. */
public final class FollowedRun {
  private static final Set<String> ENDS = Set.of("completed", "failed", "cancelled");

  private final ControllerClient client;
  private final String id;
  private final Map<String, JsonNode> latest = new ConcurrentHashMap<>();

  FollowedRun(ControllerClient client, String id) {
    this.client = client;
    this.id = id;
    client.bus().subscribe("lightloop/run/" + id + "/+", this::keep);
  }

  private void keep(Message message) {
    try {
      String leaf = message.topic().substring(message.topic().lastIndexOf('/') + 1);
      latest.put(leaf, Outcome.JSON.readTree(message.payload()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public String id() {
    return id;
  }

  public JsonNode state() {
    return latest.getOrDefault("state", MissingNode.getInstance());
  }

  public JsonNode progress() {
    return latest.getOrDefault("progress", MissingNode.getInstance());
  }

  public boolean hasEnded() {
    return ENDS.contains(state().path("status").asText());
  }

  /** Returns the state, and fails if the run ends in another one. */
  public JsonNode await(String status) {
    awaitThat("is " + status, () -> state().path("status").asText().equals(status));
    return state();
  }

  /** Waits until the run has begun to measure on its bench. */
  public void awaitExposures() {
    awaitThat("measures", () -> progress().path("exposures").asLong() > 0);
  }

  /** Waits for the run to complete, and returns its {@code result.json}. */
  public JsonNode result() {
    return await("completed").path("result");
  }

  /** Waits for a condition, and fails if the run ends without it. */
  public void awaitThat(String what, BooleanSupplier condition) {
    Eventually.holds(
        "run " + id + " " + what,
        () -> {
          boolean ended = hasEnded();
          if (condition.getAsBoolean()) {
            return true;
          }
          assertFalse(ended, () -> "the run ended before it " + what + ": " + state());
          client.requireController();
          return false;
        });
  }
}
