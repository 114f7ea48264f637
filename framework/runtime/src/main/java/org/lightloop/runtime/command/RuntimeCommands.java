package org.lightloop.runtime.command;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.lightloop.api.control.Command;
import org.lightloop.api.control.Request;
import org.lightloop.api.settings.SettingTree;
import org.lightloop.runtime.run.Errands;
import org.lightloop.runtime.run.Facilities;
import org.lightloop.runtime.run.RunDetail;
import org.lightloop.runtime.run.Runs;
import org.lightloop.runtime.store.RunFolder;

/** The commands that the runtime serves. */
public final class RuntimeCommands {
  private RuntimeCommands() {}

  public static List<Command> all(Facilities facilities, Runs runs, Errands errands) {
    BiFunction<String, Function<Request, Object>, Command> errand =
        (name, work) -> Command.of(name, request -> errands.run(() -> work.apply(request)));
    return List.of(
        errand.apply(
            "run/start",
            request ->
                runs.start(
                    request.path("experiment"), request.settings(), optionalPath(request, "out"))),
        errand.apply("run/resume", request -> runs.resume(folder(request, runs))),
        Command.of("run/list", _ -> runs.list()),
        Command.of(
            "run/detail", request -> new RunDetail(facilities, runs).of(folder(request, runs))),
        facilities.audience().command("run/watch"),
        Command.of("run/pause", request -> runs.pause(request.optionalText("id"))),
        Command.of("run/cancel", request -> runs.cancel(request.optionalText("id"))),
        errand.apply(
            "run/evaluate",
            request ->
                new TrainedRun(facilities, folder(request, runs).path(), request.settings())
                    .evaluate(optionalPath(request, "data"))),
        errand.apply(
            "run/predict",
            request ->
                new TrainedRun(facilities, folder(request, runs).path(), request.settings())
                    .predict(inputs(request), request.path("out"), request.optionalText("on"))),
        errand.apply(
            "run/encode",
            request ->
                new TrainedRun(facilities, folder(request, runs).path(), request.settings())
                    .encode(request.path("out"), request.optionalText("on"))),
        errand.apply(
            "run/stream",
            request ->
                new Streaming(
                        facilities,
                        new TrainedRun(facilities, folder(request, runs).path(), SettingTree.EMPTY),
                        request.settings().bind(Streaming.Settings.class))
                    .execute(optionalPath(request, "data"), optionalPath(request, "report"))),
        errand.apply("budget", request -> Budgets.execute(facilities.plugins(), request)),
        errand.apply(
            "run/compare",
            request ->
                new Comparison(
                        facilities,
                        request.texts("runs").stream()
                            .map(text -> folder(one(request, "folder", text), runs))
                            .toList(),
                        request.optionalText("metric"))
                    .write(optionalPath(request, "out"))),
        errand.apply("benchmark", request -> Benchmark.execute(facilities.plugins(), request)),
        errand.apply("calibrate", new Calibrate(facilities)::execute));
  }

  /** A run is named by {@code id} or {@code folder}; an id is understood in either. */
  private static RunFolder folder(Request request, Runs runs) {
    Optional<String> id =
        request
            .optionalText("id")
            .or(
                () ->
                    Optional.of(request.text("folder"))
                        .filter(
                            text ->
                                text.matches("\\d{8}-\\d{6}-\\p{XDigit}{4}")
                                    && !Files.exists(request.path("folder"))));
    return id.map(runs::folderOf).orElseGet(() -> RunFolder.existing(request.path("folder")));
  }

  private static Optional<Path> optionalPath(Request request, String name) {
    return request.optionalText(name).map(_ -> request.path(name));
  }

  private static List<Path> inputs(Request request) {
    return request.texts("inputs").stream()
        .map(text -> one(request, "input", text).path("input"))
        .toList();
  }

  /** A request for one item of a list, from the same working directory. */
  private static Request one(Request request, String name, String text) {
    return new Request(Map.of("cwd", request.folder().toString(), name, text));
  }
}
