package org.lightloop.runtime.command;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Collectors;
import org.lightloop.api.BadInputException;
import org.lightloop.api.application.Split;
import org.lightloop.api.application.Task;
import org.lightloop.api.calibration.Calibration;
import org.lightloop.api.calibration.OptionalCalibration;
import org.lightloop.api.device.Identity;
import org.lightloop.api.model.Network;
import org.lightloop.api.model.QueuedStage;
import org.lightloop.api.report.Figure;
import org.lightloop.api.report.Report;
import org.lightloop.api.settings.Setting;
import org.lightloop.api.settings.SettingTree;
import org.lightloop.api.tensor.RunState;
import org.lightloop.runtime.calibration.CalibrationStore;
import org.lightloop.runtime.calibration.Calibrations;
import org.lightloop.runtime.calibration.StoredCalibration;
import org.lightloop.runtime.engine.DataSet;
import org.lightloop.runtime.engine.Meter;
import org.lightloop.runtime.engine.Optics;
import org.lightloop.runtime.engine.Pipeline;
import org.lightloop.runtime.experiment.DriftSettings;
import org.lightloop.runtime.experiment.Selection;
import org.lightloop.runtime.run.Facilities;
import org.lightloop.runtime.store.Documents;

/**
 * The {@code stream} command: a trained run's test cases through the pipeline, at the bench's own
 * frame rate or at each of several.
 */
record Streaming(Facilities facilities, TrainedRun run, Settings settings) {
  private static final String ADAPTIVE = "adaptive";

  /** What {@code --set} takes. */
  public record Settings(
      @Setting(
              doc = "The frame rates to try, in frames a second; by default the bench's own.",
              byDefault = "[]",
              min = 1,
              max = 1e6)
          List<Integer> rates,
      @Setting(
              doc = "Rates whose thresholds are also kept, unchanged, at each of the others.",
              byDefault = "[]",
              min = 1,
              max = 1e6)
          List<Integer> fixed,
      @Setting(doc = "The cases in one sequence.", byDefault = "100", min = 1, max = 2000)
          int batch,
      @Setting(doc = "The threads that encode and decode.", byDefault = "3", min = 1, max = 16)
          int lanes) {
    public Settings {
      if (rates.isEmpty() && !fixed.isEmpty()) {
        throw new BadInputException("'fixed' needs the 'rates' to try those thresholds at");
      }
    }
  }

  private record Row(
      OptionalInt rate, String thresholds, Map<String, Double> metrics, Pipeline.Pass pass) {
    Map<String, Object> fields() {
      Figure.Distribution latency = new Figure.Distribution("latency", pass.latencies());
      Map<String, Object> fields = new LinkedHashMap<>();
      rate.ifPresent(frames -> fields.put("frame_rate", frames));
      fields.put("thresholds", thresholds);
      fields.putAll(metrics);
      fields.put("frames_per_second", Math.round(pass.frames() / pass.seconds()));
      fields.put("cases_per_second", tenths(pass.summaries().size() / pass.seconds()));
      fields.put("latency_ms", tenths(1e3 * latency.quantile(0.5)));
      fields.put("worst_latency_ms", tenths(1e3 * latency.quantile(1)));
      fields.put("bench_busy_percent", tenths(100 * pass.benchSeconds() / pass.seconds()));
      return fields;
    }

    private static double tenths(double value) {
      return Math.round(10 * value) / 10.0;
    }
  }

  Map<String, Object> execute(Optional<Path> data, Optional<Path> report) {
    if (report.filter(file -> !file.toString().endsWith(".html")).isPresent()) {
      throw new BadInputException(report.get() + ": the report's name must end in .html");
    }
    report.ifPresent(file -> run.requireHarmless(file, List.of(run.folder().report())));
    Task task = run.testCases(data);
    List<Row> rows;
    try (RunState state = new RunState()) {
      Network network = run.restore(run.latest(), state);
      if (network.stages().isEmpty()
          || network.stages().stream().anyMatch(stage -> stage.queued().isEmpty())) {
        throw new BadInputException(
            "the model '%s' has no stages that queue their frames; evaluate scores it"
                .formatted(run.experiment().model().name()));
      }
      rows = run.onBench(network, meter -> rows(task, network, meter));
    }
    boolean simulated =
        run.experiment().hasSimulatedTable()
            || run.folder().units().identities().values().stream().anyMatch(Identity::simulated);
    Map<String, Object> reply = new LinkedHashMap<>();
    reply.put("simulated", simulated);
    reply.put("cases", task.size(Split.TEST));
    reply.put("rows", rows.stream().map(Row::fields).toList());
    report.ifPresent(
        file -> {
          Documents.writeText(
              file, facilities.plugins().renderer().render(report(rows, simulated)));
          reply.put("report", file.toString());
        });
    return reply;
  }

  private List<Row> rows(Task task, Network network, Meter meter) {
    if (settings.rates().isEmpty()) {
      return List.of(row(task, meter, "as trained", Optional.empty()));
    }
    Calibration table =
        rateCalibration(
            network.stages().getFirst().queued().orElseThrow().rateCalibration(), meter);
    List<Row> rows = new ArrayList<>();
    for (int rate : settings.rates()) {
      rows.add(row(task, meter, ADAPTIVE, Optional.of(new QueuedStage.Pace(rate, rate, table))));
    }
    for (int tuned : settings.fixed()) {
      for (int rate : settings.rates()) {
        rows.add(
            row(
                task,
                meter,
                "fixed for " + tuned,
                Optional.of(new QueuedStage.Pace(rate, tuned, table))));
      }
    }
    return rows;
  }

  /** Every row starts from the same measurement id, and so has the same simulated noise. */
  private Row row(Task task, Meter meter, String thresholds, Optional<QueuedStage.Pace> pace) {
    try (RunState state = new RunState()) {
      Network network = run.restore(run.latest(), state);
      DriftSettings drift = run.experiment().common().drift();
      Pipeline.Pass pass =
          new Pipeline(
                  task, network, run.experiment().seed(), settings.batch(), settings.lanes(), state)
              .run(new Optics(meter, network, drift, state), drift, pace);
      return new Row(
          pace.stream().mapToInt(set -> (int) set.frameRate()).findFirst(),
          thresholds,
          task.score(DataSet.testCases(task), pass.summaries()).metrics(),
          pass);
    }
  }

  /** The newest of its kind, measured on top of the run's own calibrations if there is none. */
  private Calibration rateCalibration(String kind, Meter meter) {
    Calibrations calibrations = facilities.calibrations();
    Map<String, StoredCalibration> earlier = new HashMap<>();
    SettingTree asked = SettingTree.EMPTY;
    for (OptionalCalibration optional : calibrations.optionalFor(run.experiment())) {
      StoredCalibration.at(run.folder().calibration(optional.kind()))
          .ifPresent(copy -> earlier.put(optional.kind(), copy));
      asked = optional.kind().equals(kind) ? optional.settings() : asked;
    }
    CalibrationStore.Origin bench =
        CalibrationStore.Origin.of(run.experiment().bench(), run.folder().units().identities());
    return calibrations
        .obtain(new Selection(kind, asked), bench, meter, earlier)
        .read(facilities.plugins().files());
  }

  private Report report(List<Row> rows, boolean simulated) {
    String metric = rows.getFirst().metrics.keySet().iterator().next();
    List<Figure.Series> curves =
        rows.stream()
            .filter(row -> row.rate.isPresent())
            .collect(
                Collectors.groupingBy(Row::thresholds, LinkedHashMap::new, Collectors.toList()))
            .values()
            .stream()
            .map(curve -> series(curve, metric))
            .toList();
    List<Figure> figures = new ArrayList<>();
    if (!curves.isEmpty()) {
      figures.add(new Figure.Chart("Against the frame rate", "frames a second", metric, curves));
    }
    figures.add(
        new Figure.Table(
            "Each pass",
            List.copyOf(rows.getFirst().fields().keySet()),
            rows.stream()
                .map(row -> row.fields().values().stream().map(String::valueOf).toList())
                .toList()));
    return new Report(
        run.folder().record().title() + ", pipelined",
        simulated,
        Map.of(),
        List.of(
            new Report.Section(
                "Frame rate",
                simulated
                    ? "The speeds and latencies are the simulator's, which does not wait for the"
                        + " frame rate."
                    : "The speeds and latencies are wall time, with the SLM's settling and the"
                        + " reference frames.",
                figures)));
  }

  private static Figure.Series series(List<Row> curve, String metric) {
    List<Row> sorted =
        curve.stream().sorted(Comparator.comparingInt(row -> row.rate.orElseThrow())).toList();
    return new Figure.Series(
        curve.getFirst().thresholds,
        sorted.stream().mapToDouble(row -> row.rate.orElseThrow()).toArray(),
        sorted.stream().mapToDouble(row -> row.metrics.getOrDefault(metric, Double.NaN)).toArray(),
        true);
  }
}
