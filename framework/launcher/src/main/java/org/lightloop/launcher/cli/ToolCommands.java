package org.lightloop.launcher.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The commands that compute one answer. */
final class ToolCommands {
  private ToolCommands() {}

  @Command(name = "calibrate", description = "Measure a calibration, or fit a recorded file.")
  static final class Calibrate extends SimpleCommand {
    @Parameters(index = "0", paramLabel = "KIND")
    String kind = "";

    @Parameters(index = "1", arity = "0..1", paramLabel = "FILE")
    @Nullable String file;

    @Option(names = "--bench", paramLabel = "BENCH", description = "A bench's name or file.")
    @Nullable String bench;

    @Mixin SetOption settings = new SetOption();

    Calibrate() {
      super("calibrate", Access.LENGTHY);
    }

    @Override
    void fill(Map<String, @Nullable Object> request) {
      request.put("kind", kind);
      request.put("file", file);
      request.put("bench", bench);
      request.put("set", settings.items);
    }
  }

  @Command(name = "evaluate", description = "Score a trained run.")
  static final class Evaluate extends SimpleCommand {
    @Parameters(paramLabel = "DIR", description = "The run's folder.")
    String folder = "";

    @Option(names = "--data", paramLabel = "PATH", description = "Score every case here instead.")
    @Nullable String data;

    @Mixin SetOption settings = new SetOption();

    Evaluate() {
      super("run/evaluate", Access.LENGTHY);
    }

    @Override
    void fill(Map<String, @Nullable Object> request) {
      request.put("folder", folder);
      request.put("data", data);
      request.put("set", settings.items);
    }
  }

  @Command(name = "encode", description = "Measure the latent vectors of a trained run's data.")
  static final class Encode extends SimpleCommand {
    @Parameters(index = "0", paramLabel = "DIR", description = "The run's folder.")
    String folder = "";

    @Option(
        names = "--out",
        required = true,
        paramLabel = "FILE.npz",
        description = "Where to write.")
    String out = "";

    @Option(
        names = "--on",
        paramLabel = "twin|bench",
        description = "What encodes; by default the bench.")
    @Nullable String on;

    Encode() {
      super("run/encode", Access.LENGTHY);
    }

    @Override
    void fill(Map<String, @Nullable Object> request) {
      request.put("folder", folder);
      request.put("on", on);
      request.put("out", out);
    }
  }

  @Command(name = "predict", description = "Apply a trained run to new inputs.")
  static final class Predict extends SimpleCommand {
    @Parameters(index = "0", paramLabel = "DIR", description = "The run's folder.")
    String folder = "";

    @Parameters(index = "1..*", arity = "1..*", paramLabel = "INPUT")
    List<String> inputs = new ArrayList<>();

    @Option(names = "--out", required = true, paramLabel = "PATH", description = "Where to write.")
    String out = "";

    @Option(
        names = "--on",
        paramLabel = "twin|bench",
        description = "What answers; by default the bench.")
    @Nullable String on;

    @Mixin SetOption settings = new SetOption();

    Predict() {
      super("run/predict", Access.LENGTHY);
    }

    @Override
    void fill(Map<String, @Nullable Object> request) {
      request.put("folder", folder);
      request.put("inputs", inputs);
      request.put("set", settings.items);
      request.put("on", on);
      request.put("out", out);
    }
  }

  @Command(name = "inspect", description = "Show what Lightloop reads from a data file.")
  static final class Inspect extends SimpleCommand {
    @Parameters(paramLabel = "FILE")
    String file = "";

    Inspect() {
      super("inspect", Access.BRIEF);
    }

    @Override
    void fill(Map<String, @Nullable Object> request) {
      request.put("file", file);
    }
  }

  @Command(name = "propagate", description = "Propagate a complex field through free space.")
  static final class Propagate extends SimpleCommand {
    @Parameters(index = "0", paramLabel = "IN.npy")
    String in = "";

    @Parameters(index = "1", paramLabel = "OUT.npy")
    String out = "";

    @Option(
        names = "--wavelength",
        required = true,
        paramLabel = "L",
        description = "Such as 520nm.")
    String wavelength = "";

    @Option(names = "--pitch", required = true, paramLabel = "L", description = "Such as 12.5um.")
    String pitch = "";

    @Option(names = "--distance", required = true, paramLabel = "L", description = "Such as 30cm.")
    String distance = "";

    Propagate() {
      super("propagate", Access.BRIEF);
    }

    @Override
    void fill(Map<String, @Nullable Object> request) {
      request.put("in", in);
      request.put("out", out);
      request.put("wavelength", wavelength);
      request.put("pitch", pitch);
      request.put("distance", distance);
    }
  }

  @Command(name = "benchmark", description = "Time a workload, such as s2nn-train.")
  static final class Benchmark extends SimpleCommand {
    @Parameters(paramLabel = "WORKLOAD")
    String workload = "";

    @Option(names = "--seconds", paramLabel = "S", description = "How long to time, after warm-up.")
    @Nullable Double seconds;

    @Option(names = "--active", paramLabel = "N", description = "The window's width in pixels.")
    @Nullable Integer active;

    Benchmark() {
      super("benchmark", Access.LENGTHY);
    }

    @Override
    void fill(Map<String, @Nullable Object> request) {
      request.put("workload", workload);
      request.put("seconds", seconds);
      request.put("active", active);
    }
  }

  @Command(name = "budget", description = "Estimate loss, power and speed from component figures.")
  static final class Budget extends SimpleCommand {
    @Parameters(arity = "0..1", paramLabel = "FAMILY", description = "By default, every family.")
    @Nullable String family;

    @Mixin SetOption settings = new SetOption();

    Budget() {
      super("budget", Access.BRIEF);
    }

    @Override
    void fill(Map<String, @Nullable Object> request) {
      request.put("family", family);
      request.put("set", settings.items);
    }
  }

  @Command(name = "stream", description = "Time pipelined inference, at one or more frame rates.")
  static final class Stream extends SimpleCommand {
    @Parameters(paramLabel = "DIR", description = "The run's folder.")
    String folder = "";

    @Option(names = "--data", paramLabel = "PATH", description = "Score every case here instead.")
    @Nullable String data;

    @Option(names = "--report", paramLabel = "FILE.html", description = "Where to plot the rows.")
    @Nullable String report;

    @Mixin SetOption settings = new SetOption();

    Stream() {
      super("run/stream", Access.LENGTHY);
    }

    @Override
    void fill(Map<String, @Nullable Object> request) {
      request.put("folder", folder);
      request.put("data", data);
      request.put("report", report);
      request.put("set", settings.items);
    }
  }

  @Command(name = "masks", description = "Write a trained run's phase masks as 8-bit pictures.")
  static final class Masks extends SimpleCommand {
    @Parameters(paramLabel = "DIR", description = "The run's folder.")
    String folder = "";

    @Option(names = "--out", required = true, paramLabel = "DIR", description = "Where to write.")
    String out = "";

    @Mixin SetOption settings = new SetOption();

    Masks() {
      super("masks", Access.BRIEF);
    }

    @Override
    void fill(Map<String, @Nullable Object> request) {
      request.put("folder", folder);
      request.put("out", out);
      request.put("set", settings.items);
    }
  }

  @Command(name = "dpe-mode", description = "Switch the mode of the dpe runs under way.")
  static final class DpeMode extends SimpleCommand {
    @Parameters(paramLabel = "differentiable|lookup")
    String mode = "";

    DpeMode() {
      super("dpe/mode", Access.RUNNING_ONLY);
    }

    @Override
    void fill(Map<String, @Nullable Object> request) {
      request.put("mode", mode);
    }
  }
}
