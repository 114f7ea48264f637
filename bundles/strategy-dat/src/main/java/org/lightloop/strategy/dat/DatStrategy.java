package org.lightloop.strategy.dat;

import java.util.List;
import org.lightloop.api.settings.Setting;
import org.lightloop.api.strategy.Phase;
import org.lightloop.api.strategy.Strategy;
import org.lightloop.api.strategy.StrategyContext;
import org.lightloop.compute.training.TrainingSettings;
import org.lightloop.strategy.dual.DualTraining;
import org.lightloop.strategy.dual.Fusion;
import org.lightloop.strategy.dual.PriorSettings;
import org.lightloop.strategy.dual.RehearsalSettings;
import org.lightloop.strategy.dual.SepnSettings;
import org.osgi.service.component.annotations.Component;

/**
 * The strategy {@code dat}: SEPNs learn the bench's errors while the network trains through them.
 */
@Component
public final class DatStrategy implements Strategy<DatStrategy.Settings> {
  /** The settings of {@code dat}. */
  public record Settings(
      @Setting(
              doc = "Training with the bench in the loop.",
              byDefault = "samples=16000; learning_rate=0.02")
          TrainingSettings training,
      @Setting(doc = "The error networks.") SepnSettings sepn,
      @Setting(doc = "Which measured values replace predicted ones.", byDefault = "deep")
          Fusion fusion) {}

  @Override
  public String name() {
    return "dat";
  }

  @Override
  public Class<Settings> settingsType() {
    return Settings.class;
  }

  @Override
  public List<Phase> plan(Settings settings, StrategyContext context) {
    return new DualTraining(
            context,
            settings.training(),
            settings.sepn(),
            settings.fusion(),
            PriorSettings.NONE,
            RehearsalSettings.NONE)
        .phases();
  }
}
