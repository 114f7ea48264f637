package org.lightloop.strategy.pat;

import java.util.List;
import org.lightloop.api.model.Network;
import org.lightloop.api.model.Stage;
import org.lightloop.api.settings.Setting;
import org.lightloop.api.strategy.Phase;
import org.lightloop.api.strategy.Strategy;
import org.lightloop.api.strategy.StrategyContext;
import org.lightloop.compute.layer.Pointwise;
import org.lightloop.compute.training.Descent;
import org.lightloop.compute.training.TrainingSettings;
import org.osgi.service.component.annotations.Component;

/** The strategy {@code pat}: measured values forward, and the ideal twin's gradients backward. */
@Component
public final class PatStrategy implements Strategy<PatStrategy.Settings> {
  /** The settings of {@code pat}. */
  public record Settings(
      @Setting(
              doc = "Training with the bench in the loop.",
              byDefault = "samples=16000; learning_rate=0.02")
          TrainingSettings training) {}

  @Override
  public String name() {
    return "pat";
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
    Descent descent =
        new Descent(
            network, network.parameters(), settings.training(), context.state().scope("adam"));
    return List.of(
        descent.phase(
            "physics-aware training",
            network.stages().stream().mapToInt(Stage::exposuresPerSample).sum(),
            step ->
                descent.step(
                    step,
                    (stage, input) ->
                        Pointwise.fuse(stage.twin(input), step.measure(stage, input)))));
  }
}
