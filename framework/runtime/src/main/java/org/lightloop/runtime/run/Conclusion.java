package org.lightloop.runtime.run;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.lightloop.api.device.Identity;
import org.lightloop.api.report.Figure;
import org.lightloop.api.report.Report;
import org.lightloop.api.settings.SettingValue;
import org.lightloop.api.tensor.RunState;
import org.lightloop.runtime.engine.Assembly;
import org.lightloop.runtime.engine.Findings;
import org.lightloop.runtime.experiment.Experiment;
import org.lightloop.runtime.plugin.Plugins;
import org.lightloop.runtime.store.Documents;
import org.lightloop.runtime.store.EventLog;
import org.lightloop.runtime.store.RunFolder;
import org.lightloop.runtime.store.RunRecord;
import org.lightloop.runtime.store.RunStatus;
import org.lightloop.runtime.store.StateArrays;
import org.lightloop.runtime.store.StorageException;

/**
 * Writes what a finished run leaves behind. It can be repeated until {@code result.json} exists.
 */
record Conclusion(Plugins plugins, RunFolder folder, RunRecord run, Experiment experiment) {
  void writeParameters(Path file, RunState state) {
    StorageException.guard(
        file, () -> plugins.files().write(file, StateArrays.of(Assembly.parameters(state))));
  }

  boolean isSimulated(Assembly assembly) {
    RunFolder.Units units = folder.units();
    return assembly.data().simulated()
        || assembly.network().simulatesOptics()
        || !units.identities().isEmpty()
            && (experiment.hasSimulatedTable()
                || units.identities().values().stream().anyMatch(Identity::simulated));
  }

  void write(Assembly assembly, RunState state, EventLog.Totals totals) {
    Findings findings = new Findings(assembly, state);
    RunFolder.Units units = folder.units();
    boolean simulated = isSimulated(assembly);
    writeParameters(folder.parameters(), state);
    var deployment = assembly.network().deployment();
    if (!deployment.isEmpty()) {
      StorageException.guard(
          folder.deployed(), () -> plugins.files().write(folder.deployed(), deployment));
    }
    Documents.writeJson(
        folder.marksFile(), new RunFolder.ScoringMarks(findings.countersBeforeScoring()));

    Map<String, Object> result = new LinkedHashMap<>();
    result.put("id", run.id());
    result.put("status", RunStatus.Kind.COMPLETED.label());
    result.put("simulated", simulated);
    result.put("exposures", totals.exposures());
    result.put("training_exposures", assembly.trainingExposures());
    result.put("swaps", totals.swaps());
    result.put("parameters_sha256", digest(folder.parameters()));
    if (!units.replaced().isEmpty()) {
      result.put("replaced_devices", String.join("; ", units.replaced()));
    }
    List<Report.Section> sections = new ArrayList<>(findings.sections());
    sections.add(
        new Report.Section(
            "This run",
            "The whole experiment, with every default filled in.",
            List.of(
                table("Run", "fact", result, String::valueOf),
                table("Settings", "key", experiment.tree().values(), SettingValue::text))));
    Documents.writeText(
        folder.report(),
        plugins
            .renderer()
            .render(new Report(run.title(), simulated, findings.metrics(), sections)));

    result.put("metrics", findings.metrics());
    if (!findings.validation().isEmpty()) {
      result.put("validation", findings.validation());
    }
    Documents.writeJson(folder.result(), result);
  }

  private static <V> Figure table(
      String title, String heading, Map<String, V> rows, Function<V, String> text) {
    return new Figure.Table(
        title,
        List.of(heading, "value"),
        rows.entrySet().stream()
            .map(row -> List.of(row.getKey(), text.apply(row.getValue())))
            .toList());
  }

  private static String digest(Path file) {
    try {
      return HexFormat.of()
          .formatHex(MessageDigest.getInstance("SHA-256").digest(Files.readAllBytes(file)));
    } catch (IOException | NoSuchAlgorithmException e) {
      throw new IllegalStateException("cannot digest " + file, e);
    }
  }
}
