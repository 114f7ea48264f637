package org.lightloop.runtime.command;

import java.io.IOException;
import java.lang.management.CompilationMXBean;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.lightloop.api.Seeds;
import org.lightloop.api.control.Request;
import org.lightloop.api.model.Route;
import org.lightloop.api.model.Stage;
import org.lightloop.api.model.Workload;
import org.lightloop.api.settings.Setting;
import org.lightloop.api.settings.SettingTree;
import org.lightloop.api.strategy.Phase;
import org.lightloop.api.strategy.Step;
import org.lightloop.api.strategy.Strategy;
import org.lightloop.api.strategy.StrategyContext;
import org.lightloop.api.tensor.ArrayPool;
import org.lightloop.api.tensor.RunState;
import org.lightloop.api.tensor.Tape;
import org.lightloop.api.tensor.Tensor;
import org.lightloop.compute.training.Descent;
import org.lightloop.compute.training.Schedule;
import org.lightloop.compute.training.TrainingSettings;
import org.lightloop.runtime.engine.Assembly;
import org.lightloop.runtime.engine.TrainingStep;
import org.lightloop.runtime.plugin.Plugins;

/** Times a workload through the same step as a run. */
final class Benchmark implements TrainingStep.Material {
  private static final List<String> MODES = List.of("train", "infer", "pat", "dat", "bat");
  private static final int LEAST_STEPS = 3;
  private static final long WINDOW_NANOS = 500_000_000;
  private static final long LONGEST_WARM_UP_NANOS = 20_000_000_000L;

  /** The JIT has settled once it is busy for less than this share of a window. */
  private static final double SETTLED = 0.02;

  private static final TrainingSettings TRAINING =
      new TrainingSettings(0, 1, 1e-3, Schedule.CONSTANT, 0);

  private final Workload.Job job;
  private final Tensor batch;
  private final Tape lasting;
  private final Map<Stage, Tensor> readings = new HashMap<>();
  private final ArrayPool pool;
  private final Consumer<Step> work;
  private long steps;
  private double firstLoss;
  private double lastLoss;

  /** The fields of the command. */
  record Options(
      @Setting(doc = "How long to time.", byDefault = "5", min = 0, max = 3600) double seconds,
      @Setting(doc = "The window's side.", min = 1, max = 4096) Optional<Integer> active) {}

  private Benchmark(
      Workload.Job job,
      String mode,
      Plugins plugins,
      Tape lasting,
      ArrayPool pool,
      RunState state) {
    this.job = job;
    this.batch = job.inputs(lasting);
    this.pool = pool;
    this.lasting = lasting;
    work =
        switch (mode) {
          case "infer" -> this::forward;
          case "train" -> {
            Descent descent =
                new Descent(
                    job.network(), job.network().parameters(), TRAINING, state.scope("pretrain"));
            yield step -> descent.step(step, Route.TWIN);
          }
          default -> lastPhase(plugins.strategy(mode), state).work();
        };
  }

  /** With its default settings. For bat, that is the phase with the SEPNs connected. */
  private <S extends Record> Phase lastPhase(Strategy<S> strategy, RunState state) {
    return strategy
        .plan(
            SettingTree.EMPTY.bind(strategy.settingsType()),
            new StrategyContext(job.network(), batch.size(0), 0, state.scope("strategy")))
        .getLast();
  }

  static Map<String, Object> execute(Plugins plugins, Request request) {
    String name = request.text("workload");
    Options options =
        SettingTree.parse(
                Stream.of("seconds", "active")
                    .flatMap(
                        key -> request.optionalText(key).map(text -> key + "=" + text).stream())
                    .toList(),
                "benchmark",
                request.folder())
            .bind(Options.class);
    Map<String, Workload> offered = new TreeMap<>();
    plugins
        .all(Workload.class)
        .forEach(each -> MODES.forEach(mode -> offered.put(each.name() + "-" + mode, each)));
    Workload workload = offered.get(name);
    if (workload == null) {
      throw Plugins.missing("workload", name, offered.keySet());
    }
    try (RunState state = new RunState();
        ArrayPool pool = new ArrayPool();
        Tape lasting = new Tape(pool, Seeds.stream(0, "benchmark"), List.of())) {
      Workload.Job job =
          workload.prepare(
              options.active().map(OptionalInt::of).orElse(OptionalInt.empty()),
              Assembly.parameters(state));
      return new Benchmark(
              job, name.substring(workload.name().length() + 1), plugins, lasting, pool, state)
          .time(name, options.seconds());
    }
  }

  private Map<String, Object> time(String name, double seconds) {
    warmUp();
    var builder = java.util.stream.LongStream.builder();
    long start = System.nanoTime();
    for (long timed = 0;
        timed < LEAST_STEPS || System.nanoTime() - start < seconds * 1e9;
        timed++) {
      builder.add(step());
    }
    double elapsed = (System.nanoTime() - start) / 1e9;
    long[] times = builder.build().sorted().toArray();
    double median = (times[(times.length - 1) / 2] + times[times.length / 2]) / 2e9;
    Map<String, Object> reply = new LinkedHashMap<>();
    reply.put("workload", name);
    reply.put("samples_per_second", batch.size(0) / median);
    reply.put("samples", (long) times.length * batch.size(0));
    reply.put("seconds", elapsed);
    peakMegabytes().ifPresent(peak -> reply.put("peak_rss_mb", peak));
    reply.put("loss", new TreeMap<>(Map.of("first", firstLoss, "last", lastLoss)));
    return reply;
  }

  private void warmUp() {
    CompilationMXBean compiler = ManagementFactory.getCompilationMXBean();
    long start = System.nanoTime();
    boolean settled = false;
    while (steps < 2 || (!settled && System.nanoTime() - start < LONGEST_WARM_UP_NANOS)) {
      long compiling = compiler.getTotalCompilationTime();
      long window = 0;
      while (window < WINDOW_NANOS) {
        window += step();
      }
      settled = (compiler.getTotalCompilationTime() - compiling) * 1e6 < SETTLED * window;
    }
  }

  private long step() {
    long start = System.nanoTime();
    try (TrainingStep step =
        new TrainingStep(new TrainingStep.Position(0, "benchmark", steps, 0), this, pool)) {
      work.accept(step);
    }
    steps++;
    return System.nanoTime() - start;
  }

  private void forward(Step step) {
    step.log(
        "loss", step.loss(job.network().forward(step.inputs(step.tape(List.of())), Route.TWIN)));
  }

  /** Empty on a system without Linux's {@code /proc}. */
  private static Optional<Long> peakMegabytes() {
    try (Stream<String> lines = Files.lines(Path.of("/proc/self/status"))) {
      return lines
          .filter(line -> line.startsWith("VmHWM:"))
          .map(line -> Long.parseLong(line.replaceAll("\\D", "")) / 1024)
          .findFirst();
    } catch (IOException _) {
      return Optional.empty();
    }
  }

  @Override
  public int[] cases() {
    return IntStream.range(0, batch.size(0)).toArray();
  }

  @Override
  public Tensor inputs(Tape tape) {
    return batch;
  }

  @Override
  public double loss(Tensor output) {
    return job.loss(output);
  }

  /** The twin's first answer stands for every reading, so that no bench's time is counted. */
  @Override
  public Tensor measure(Stage stage, Tensor input) {
    return input
        .tape()
        .constant(readings.computeIfAbsent(stage, _ -> stage.twin(lasting.constant(input))));
  }

  @Override
  public void log(String curve, double value) {
    if (curve.equals("loss")) {
      firstLoss = steps == 0 ? value : firstLoss;
      lastLoss = value;
    }
  }
}
