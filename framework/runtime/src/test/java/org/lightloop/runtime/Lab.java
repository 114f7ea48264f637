package org.lightloop.runtime;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.lightloop.api.control.Bus;
import org.lightloop.api.control.Command;
import org.lightloop.api.control.Request;
import org.lightloop.api.data.DataArray;
import org.lightloop.api.device.Measurement;
import org.lightloop.api.host.Audience;
import org.lightloop.api.host.SettingFiles;
import org.lightloop.api.host.SwapParticipant;
import org.lightloop.api.report.Report;
import org.lightloop.api.report.ReportRenderer;
import org.lightloop.api.settings.SettingTree;
import org.lightloop.runtime.calibration.CalibrationStore;
import org.lightloop.runtime.calibration.Calibrations;
import org.lightloop.runtime.command.RuntimeCommands;
import org.lightloop.runtime.plugin.Plugins;
import org.lightloop.runtime.run.Errands;
import org.lightloop.runtime.run.Facilities;
import org.lightloop.runtime.run.RunSwaps;
import org.lightloop.runtime.run.Runs;

/** A controller without OSGi or MQTT, on fake plug-ins. */
final class Lab implements AutoCloseable {
  static final String EXPERIMENT =
      """
      data.path=numbers
      application.name=doubling
      model.name=scale
      pretrain.samples=402
      pretrain.batch=4
      pretrain.learning_rate=0.1
      strategy.name=tune
      checkpoint.interval=1h
      drift.every=40
      drift.retry=5ms
      bench.name=one
      bench.devices.meter.driver=fake
      bench.devices.table.driver=fake
      """;

  final Path folder;
  final PlainFiles files = new PlainFiles();
  final FakeBenches bench = new FakeBenches();
  final Doubling application = new Doubling();
  final Plugins plugins = new Plugins();
  final List<String> told = new CopyOnWriteArrayList<>();
  final Map<String, Map<String, ?>> shown = new ConcurrentHashMap<>();
  final Runs runs;
  volatile Report report;
  private final Map<String, Object> bundles = new HashMap<>();
  private final Map<String, Map<String, ?>> states = new ConcurrentHashMap<>();
  private final List<Command> commands;
  private final RunSwaps swaps;

  Lab(Path folder) throws IOException {
    this(folder, false);
  }

  Lab(Path folder, boolean serving) throws IOException {
    this.folder = Files.createDirectories(folder).toRealPath();
    Files.writeString(folder.resolve("experiment"), EXPERIMENT);
    writeNumbers("numbers", 60, 0.5f);
    Path home = this.folder.resolve("home");
    Facilities facilities =
        new Facilities(
            home,
            serving,
            plugins,
            bench,
            new KeyLines(),
            new Calibrations(new CalibrationStore(home, plugins), plugins),
            this::hear,
            new Audience());
    Errands errands = new Errands();
    runs = new Runs(facilities);
    commands = RuntimeCommands.all(facilities, runs, errands);
    swaps = new RunSwaps(runs, plugins, errands, () -> Set.copyOf(bundles.keySet()));
    install("files", files);
    install("application", application);
    install("model", new ScaleModel(1));
    install("strategy", new TuningStrategy("tune", 400));
    install("direct", new TuningStrategy("direct", 0));
    install("calibrator", new OffsetCalibrator());
    install("report", (ReportRenderer) page -> (report = page).title());
  }

  void writeNumbers(String name, int count, float least) {
    float[] numbers = new float[count];
    IntStream.range(0, count).forEach(i -> numbers[i] = least + i % 7 / 7f);
    files.write(folder.resolve(name), Map.of("", DataArray.of(numbers, count)));
  }

  /** Puts {@code service} in the bundle's place, or nothing if it is null. */
  Object install(String bundle, Object service) {
    Object old = service == null ? bundles.remove(bundle) : bundles.put(bundle, service);
    plugins.remove(old);
    if (service != null) {
      plugins.add(service, bundle, "1.0");
    }
    runs.wake();
    return old;
  }

  /** Follows the protocol of {@link SwapParticipant}. */
  void swap(String bundle, Object service) {
    SwapParticipant.Hold hold = swaps.hold(Set.of(bundle));
    Object old = install(bundle, service);
    try {
      hold.rebind();
    } catch (RuntimeException e) {
      hold.letGo();
      install(bundle, old);
      hold.rebind();
      hold.finish(false);
      throw e;
    }
    hold.finish(true);
  }

  Object call(String command, Map<String, ?> fields) {
    Map<String, Object> request = new HashMap<>(fields);
    request.put("cwd", folder.toString());
    return commands.stream()
        .filter(each -> each.name().equals(command))
        .findFirst()
        .orElseThrow()
        .execute(new Request(request));
  }

  Map<?, ?> ask(String command, Map<String, ?> fields) {
    return (Map<?, ?>) call(command, fields);
  }

  /** Starts a run in the folder {@code out}, by which the other methods know it. */
  Map<?, ?> start(String out, String... set) {
    return ask("run/start", Map.of("experiment", "experiment", "out", out, "set", List.of(set)));
  }

  Map<?, ?> run(String out, String... set) {
    start(out, set);
    return result(out);
  }

  Map<?, ?> resume(String out) {
    ask("run/resume", Map.of("folder", out));
    return result(out);
  }

  Map<?, ?> result(String out) {
    return (Map<?, ?>) awaitStatus(out, "completed").get("result");
  }

  String reason(String out, String status) {
    return (String) awaitStatus(out, status).get("reason");
  }

  Map<String, ?> awaitStatus(String out, String status) {
    AtomicReference<Map<String, ?>> state = new AtomicReference<>();
    await(
        () -> {
          state.set(states.getOrDefault(folder.resolve(out).toString(), Map.of()));
          return List.of(status, "failed", "completed")
              .contains(String.valueOf(state.get().get("status")));
        });
    assertEquals(status, state.get().get("status"), state.get()::toString);
    return state.get();
  }

  /** Does {@code action} once, just before the run's measurement with this id. */
  void at(long id, Runnable action) {
    AtomicInteger times = new AtomicInteger();
    bench.before =
        bench.before.andThen(
            measurement -> {
              if (measurement.purpose() == Measurement.Purpose.RUN
                  && measurement.id() == id
                  && times.getAndIncrement() == 0) {
                action.run();
              }
            });
  }

  /** Starts a run that loses its device in the middle of the step with this measurement. */
  void startUntilDeviceLeaves(String out, long id, String... set) {
    at(id, () -> bench.away = true);
    start(out, set);
    assertEquals("the meter is away", reason(out, "suspended"));
  }

  void assertTold(String words) {
    assertTrue(told.stream().anyMatch(message -> message.contains(words)), told::toString);
  }

  static void assertSays(String words, String message) {
    assertTrue(message.contains(words), message);
  }

  static double error(Map<?, ?> metrics, String variant) {
    return (Double) ((Map<?, ?>) metrics.get(variant)).get("error");
  }

  static void await(BooleanSupplier condition) {
    for (long end = System.nanoTime() + 60_000_000_000L;
        !condition.getAsBoolean();
        LockSupport.parkNanos(1_000_000)) {
      assertTrue(System.nanoTime() < end, "the condition never came true");
    }
  }

  @Override
  public void close() {
    runs.shutDown();
  }

  private void hear(String topic, Map<String, ?> content, Bus.Delivery delivery) {
    if (topic.endsWith("/state")) {
      states.put((String) content.get("folder"), content);
    } else if (topic.endsWith("/event")) {
      told.add((String) content.get("message"));
    } else {
      shown.put(topic.substring(topic.lastIndexOf('/') + 1), content);
    }
  }

  private static final class KeyLines implements SettingFiles {
    @Override
    public SettingTree read(Path file) {
      try {
        return SettingTree.parse(
            Files.readAllLines(file), file.getFileName().toString(), file.getParent());
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    @Override
    public String toYaml(SettingTree settings) {
      return settings.values().entrySet().stream()
          .map(each -> each.getKey() + "=" + each.getValue().text())
          .collect(Collectors.joining("\n"));
    }
  }
}
