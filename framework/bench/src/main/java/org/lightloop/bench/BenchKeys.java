package org.lightloop.bench;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.lightloop.api.control.Command;
import org.lightloop.api.control.Request;
import org.lightloop.api.settings.SettingHelp;
import org.lightloop.bench.definition.BenchDefinition;
import org.lightloop.bench.definition.DeviceDefinition;
import org.lightloop.bench.definition.Limits;
import org.lightloop.bench.definition.Names;
import org.lightloop.bench.replay.RecordedBenches;
import org.osgi.service.component.annotations.Component;

/** Describes the keys of a bench that belong to no driver, for schemas. */
@Component
public final class BenchKeys implements Command {
  @Override
  public String name() {
    return "keys/bench";
  }

  @Override
  public Object execute(Request request) {
    List<Map<String, Object>> inExperiment =
        new ArrayList<>(SettingHelp.of(BenchSections.Source.class));
    inExperiment.addAll(SettingHelp.of(RecordedBenches.Options.class));
    inExperiment.add(
        Map.of(
            "key",
            BenchPlan.OVERRIDES,
            "type",
            "text",
            "doc",
            "In a run's folder, the keys that the experiment set on a configured bench."));
    return Map.of(
        "header", SettingHelp.of(BenchDefinition.Header.class),
        "device", SettingHelp.of(DeviceDefinition.Supervision.class),
        "limit", SettingHelp.of(Limits.Ends.class),
        "in_experiment", inExperiment,
        "quantities", List.copyOf(Limits.quantities()),
        "name_pattern", Names.FORM.pattern());
  }
}
