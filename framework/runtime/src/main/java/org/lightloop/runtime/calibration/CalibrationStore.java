package org.lightloop.runtime.calibration;

import java.nio.file.Path;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.lightloop.api.BadInputException;
import org.lightloop.api.calibration.Calibration;
import org.lightloop.api.calibration.Calibrator;
import org.lightloop.api.device.DeviceNeed;
import org.lightloop.api.device.Identity;
import org.lightloop.api.report.Figure;
import org.lightloop.api.report.Report;
import org.lightloop.api.settings.SettingTree;
import org.lightloop.api.settings.SettingValue;
import org.lightloop.runtime.experiment.Selection;
import org.lightloop.runtime.plugin.Plugins;
import org.lightloop.runtime.store.Documents;

/** Every calibration ever made in this home. None is changed or deleted. */
public final class CalibrationStore {
  private final Path root;
  private final Plugins plugins;

  /** What a calibration was made on: a bench's name or a file, and the units by role. */
  public record Origin(String source, String benchDigest, Map<String, Identity> identities) {
    public static Origin of(SettingTree bench, Map<String, Identity> identities) {
      return new Origin(
          bench.get("name").map(SettingValue::text).orElse(""), digest(bench), identities);
    }
  }

  public CalibrationStore(Path home, Plugins plugins) {
    this.root = home.resolve("calibrations");
    this.plugins = plugins;
  }

  static String digest(SettingTree bench) {
    return Integer.toHexString(texts(bench).toString().hashCode());
  }

  /** The calibrations with the settings that {@code wanted} gives, newest first. */
  List<StoredCalibration> candidates(Selection wanted) {
    return Documents.list(root.resolve(wanted.name())).reversed().stream()
        .flatMap(folder -> StoredCalibration.at(folder).stream())
        .filter(stored -> agrees(stored.card().settings(), wanted))
        .toList();
  }

  /** Compares values, not their spelling, so that {@code 7.2cm} is {@code 72mm}. */
  private boolean agrees(Map<String, String> stored, Selection wanted) {
    if (stored.entrySet().containsAll(texts(wanted.settings()).entrySet())) {
      return true;
    }
    SettingTree made =
        SettingTree.parse(
            stored.entrySet().stream()
                .map(each -> each.getKey() + "=" + each.getValue())
                .toArray(String[]::new));
    Class<? extends Record> type = plugins.calibrator(wanted.name()).settingsType();
    try {
      return made.bind(type).equals(made.with(wanted.settings()).bind(type));
    } catch (BadInputException madeByAnotherVersion) {
      return false;
    }
  }

  /** Keeps a calibration under the next number of its kind, with its plots. */
  public synchronized StoredCalibration add(
      Selection made, Calibration calibration, Origin origin) {
    Calibrator<?> calibrator = plugins.calibrator(made.name());
    Path shelf = root.resolve(made.name());
    int number =
        1
            + Documents.list(shelf).stream()
                .map(folder -> folder.getFileName().toString())
                .filter(name -> name.matches("\\d{1,9}"))
                .mapToInt(Integer::parseInt)
                .max()
                .orElse(0);
    Map<String, Identity> identities = new TreeMap<>(origin.identities);
    identities.keySet().retainAll(calibrator.needs().stream().map(DeviceNeed::role).toList());
    Map<String, Double> summary = new LinkedHashMap<>(calibration.summary());
    var card =
        new StoredCalibration.Card(
            made.name(),
            number,
            Instant.now().toString(),
            origin.source,
            origin.benchDigest,
            identities,
            texts(made.settings().resolved(calibrator.settingsType())),
            summary);
    Report report =
        new Report(
            made.name() + " calibration " + number,
            identities.values().stream().anyMatch(Identity::simulated),
            Map.of(),
            List.of(
                new Report.Section(
                    "Calibration",
                    "Made from " + origin.source + ".",
                    Stream.concat(Stream.of(table(summary)), calibrator.plot(calibration).stream())
                        .toList())));
    return StoredCalibration.write(
        shelf.resolve(String.format(Locale.ROOT, "%06d", number)),
        card,
        calibration,
        plugins.renderer().render(report),
        plugins.files());
  }

  private static Figure table(Map<String, Double> summary) {
    return new Figure.Table(
        "Summary",
        List.of("figure", "value"),
        summary.entrySet().stream()
            .map(
                each -> List.of(each.getKey(), String.format(Locale.ROOT, "%.5g", each.getValue())))
            .toList());
  }

  private static SortedMap<String, String> texts(SettingTree settings) {
    SortedMap<String, String> texts = new TreeMap<>();
    settings.values().forEach((key, value) -> texts.put(key, value.text()));
    return texts;
  }
}
