package org.lightloop.strategy.layerwise;

import java.util.ArrayList;
import java.util.List;
import org.lightloop.api.model.Network;
import org.lightloop.api.model.Stage;
import org.lightloop.api.settings.Setting;
import org.lightloop.api.strategy.Phase;
import org.lightloop.api.strategy.Strategy;
import org.lightloop.api.strategy.StrategyContext;
import org.lightloop.api.tensor.Parameter;
import org.lightloop.compute.training.Descent;
import org.lightloop.compute.training.TrainingSettings;
import org.osgi.service.component.annotations.Component;

/**
 * The strategy {@code layer-by-layer}: deploy a stage, record its measured outputs for the training
 * set, and retrain all that comes after it on them. The digital backend comes last.
 */
@Component
public final class LayerByLayerStrategy implements Strategy<LayerByLayerStrategy.Settings> {
  /** The settings of {@code layer-by-layer}. */
  public record Settings(
      @Setting(doc = "Samples in one measurement.", byDefault = "100", min = 1, max = 4096)
          int recordingBatch,
      @Setting(
              doc = "The retraining after each stage.",
              byDefault = "samples=16000; learning_rate=0.02")
          TrainingSettings training) {}

  @Override
  public String name() {
    return "layer-by-layer";
  }

  @Override
  public Class<Settings> settingsType() {
    return Settings.class;
  }

  @Override
  public List<Phase> plan(Settings settings, StrategyContext context) {
    context.state().requireFormat(1);
    Network network = context.network();
    network.requireInTheLoop(name());
    List<Stage> stages = network.stages();
    List<Parameter> free = new ArrayList<>(network.parameters());
    List<Phase> phases = new ArrayList<>();
    for (int index = 0; index < stages.size(); index++) {
      Stage stage = stages.get(index);
      free.removeAll(stage.parameters());
      if (free.isEmpty()) {
        break;
      }
      RecordedStages before = new RecordedStages(stages.subList(0, index), context.state());
      RecordedStages deployed = new RecordedStages(stages.subList(0, index + 1), context.state());
      phases.add(
          new Phase(
              "recording " + stage.name(),
              context.trainingCases(),
              settings.recordingBatch(),
              Phase.Order.IN_TURN,
              stage.exposuresPerSample(),
              step -> before.record(step, network, stage)));
      Descent descent =
          new Descent(
              network, free, settings.training(), context.state().scope("after " + stage.name()));
      phases.add(
          descent.phase(
              "retraining after " + stage.name(),
              0,
              step -> descent.step(step, deployed.route(step))));
    }
    return phases;
  }
}
