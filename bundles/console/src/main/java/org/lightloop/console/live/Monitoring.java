package org.lightloop.console.live;

import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;

/** Health and metrics. Both are read from the mirror, so asking for them costs a run nothing. */
public record Monitoring(Path home, Mirror mirror, BooleanSupplier online) {
  private static final List<String> STATUSES = List.of("queued", "running", "suspended", "paused");

  /** One word, since it is told without a token. */
  public enum Health {
    OK,
    /** A run is suspended, or a device has a fault. */
    DEGRADED,
    /** The controller cannot be reached through its broker. */
    UNAVAILABLE
  }

  public Health health() {
    if (!online.getAsBoolean()) {
      return Health.UNAVAILABLE;
    }
    return count("suspended") > 0
            || mirror.states("bench").values().stream().anyMatch(Timeline::isFaulty)
        ? Health.DEGRADED
        : Health.OK;
  }

  public String metrics() {
    Exposition page = new Exposition();
    page.family(
            "lightloop_broker_connected",
            "Whether the controller can be reached through its broker.")
        .add(online.getAsBoolean() ? 1 : 0);
    addRuns(page);
    addDevices(page);
    var events = page.family("lightloop_events_total", "Entries of the timeline, by type.");
    mirror.eventCounts().forEach((type, count) -> events.add(count, "type", type));
    addProcess(page);
    return page.toString();
  }

  private void addRuns(Exposition page) {
    var runs = page.family("lightloop_runs", "Unfinished runs, by status.");
    STATUSES.forEach(status -> runs.add(count(status), "status", status));
    var info = page.family("lightloop_run_info", "What each unfinished run is.");
    var exposures =
        page.family("lightloop_run_exposures_total", "Its exposures, repeated ones included.");
    var done =
        page.family("lightloop_run_phase_done_ratio", "How much of its current phase is done.");
    var left =
        page.family(
            "lightloop_run_phase_left_seconds", "The time that its current phase still needs.");
    var loss = page.family("lightloop_run_loss", "The loss of its last training step.");
    mirror
        .states("run")
        .forEach(
            (topic, run) -> {
              String id = topic.get(1);
              Map<String, Object> progress = mirror.get("run/" + id + "/progress");
              info.add(
                  1,
                  "run",
                  id,
                  "title",
                  run.get("title"),
                  "bench",
                  run.get("bench"),
                  "status",
                  run.get("status"),
                  "simulated",
                  run.get("simulated"));
              exposures.add(progress.get("exposures"), "run", id);
              if (progress.get("done") instanceof Number part
                  && progress.get("total") instanceof Number whole) {
                done.add(
                    part.doubleValue() / Math.max(1, whole.doubleValue()),
                    "run",
                    id,
                    "phase",
                    progress.get("phase"));
              }
              left.add(progress.get("seconds_left"), "run", id);
              loss.add(progress.get("loss"), "run", id);
            });
  }

  private void addDevices(Exposition page) {
    var open = page.family("lightloop_device_online", "Whether a device is open.");
    var faulty =
        page.family("lightloop_device_faulty", "Whether a device is offline through a fault.");
    mirror
        .states("bench")
        .forEach(
            (topic, device) -> {
              Object[] labels = {"bench", topic.get(1), "role", topic.get(3)};
              open.add("online".equals(device.get("state")) ? 1 : 0, labels);
              faulty.add(Timeline.isFaulty(device) ? 1 : 0, labels);
            });
    var agents = page.family("lightloop_agent_online", "Whether an agent is connected.");
    mirror
        .states("agent")
        .forEach(
            (topic, agent) ->
                agents.add(
                    Boolean.TRUE.equals(agent.get("online")) ? 1 : 0, "agent", topic.get(1)));
  }

  private void addProcess(Exposition page) {
    ProcessHandle.Info process = ProcessHandle.current().info();
    Runtime jvm = Runtime.getRuntime();
    page.family("lightloop_home_free_bytes", "Room on the disk of the controller's home.")
        .add(home.toFile().getUsableSpace());
    page.family("lightloop_heap_used_bytes", "The Java heap in use.")
        .add(jvm.totalMemory() - jvm.freeMemory());
    page.family("process_cpu_seconds_total", "The controller's processor time.")
        .add(process.totalCpuDuration().map(time -> time.toMillis() / 1e3).orElse(null));
    page.family("process_start_time_seconds", "When the controller started, in Unix time.")
        .add(process.startInstant().map(Instant::getEpochSecond).orElse(null));
  }

  private long count(String status) {
    return mirror.states("run").values().stream()
        .filter(run -> status.equals(run.get("status")))
        .count();
  }
}
