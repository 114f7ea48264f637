package org.lightloop.runtime.experiment;

import java.util.List;
import java.util.Optional;
import org.lightloop.api.BadInputException;
import org.lightloop.api.application.Application;
import org.lightloop.api.calibration.Calibrator;
import org.lightloop.api.data.DataFiles;
import org.lightloop.api.data.DataFormat;
import org.lightloop.api.model.Model;
import org.lightloop.api.report.ReportRenderer;
import org.lightloop.api.settings.SettingTree;
import org.lightloop.api.settings.SettingValue;
import org.lightloop.api.strategy.Strategy;

/** An experiment's settings. It holds no plug-in object. */
public record Experiment(
    SettingTree tree,
    CommonSettings common,
    Selection application,
    Selection model,
    Optional<Selection> strategy) {
  static final List<String> PLUGIN_SECTIONS = List.of("application", "model", "strategy");

  /** Reads the keys that need no plug-in to be understood. */
  public static Experiment of(SettingTree tree) {
    requireReadable(tree);
    return new Experiment(
        tree,
        commonKeys(tree).bind(CommonSettings.class),
        Selection.of(tree, "application"),
        Selection.of(tree, "model"),
        tree.section("strategy").values().isEmpty()
            ? Optional.empty()
            : Optional.of(Selection.of(tree, "strategy")));
  }

  /** Comes before any other check, since a newer format has keys that this one does not know. */
  static void requireReadable(SettingTree tree) {
    tree.get("version")
        .filter(
            value ->
                value.text().matches("\\d{1,9}")
                    && Integer.parseInt(value.text()) > CommonSettings.VERSION)
        .ifPresent(
            value -> {
              throw new BadInputException(
                  "%s: the experiment has version %s, and this Lightloop reads version %d"
                      .formatted(value.origin(), value.text(), CommonSettings.VERSION));
            });
  }

  static SettingTree commonKeys(SettingTree tree) {
    return tree.without("application", "model", "strategy", "bench", "calibration");
  }

  public long seed() {
    return common.seed();
  }

  public SettingTree bench() {
    return tree.section("bench");
  }

  /** The bench's name, if the experiment has a bench. */
  public Optional<String> benchName() {
    return bench().get("name").map(SettingValue::text);
  }

  /** Whether the bench has simulated optics, which is known without opening a device. */
  public boolean hasSimulatedTable() {
    return bench().section("devices").children().contains("table");
  }

  /** What the experiment asks of one kind of calibration. */
  public Selection calibration(String kind) {
    return new Selection(kind, tree.section("calibration").section(kind));
  }

  /** Whether a run of this experiment may call {@code service}. */
  public boolean uses(Object service) {
    return switch (service) {
      case Model<?> other when other.name().equals(model.name()) -> true;
      case Application<?> other when other.name().equals(application.name()) -> true;
      case Strategy<?> other
          when strategy.filter(own -> own.name().equals(other.name())).isPresent() ->
          true;
      default ->
          service instanceof Calibrator
              || service instanceof DataFiles
              || service instanceof DataFormat
              || service instanceof ReportRenderer;
    };
  }
}
