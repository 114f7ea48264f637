package org.lightloop.strategy.bat;

import java.util.List;
import org.lightloop.api.BadInputException;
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
 * The strategy {@code bat}: dual adaptive training with a physical prior and deep fusion. The
 * paper's notes on the method are not available, so this is a reconstruction.
 */
@Component
public final class BatStrategy implements Strategy<BatStrategy.Settings> {
  /** The settings of {@code bat}. */
  public record Settings(
      @Setting(
              doc = "Training with the bench in the loop.",
              byDefault = "samples=16000; learning_rate=0.02")
          TrainingSettings training,
      @Setting(doc = "The error networks.") SepnSettings sepn,
      @Setting(doc = "Which measured values replace predicted ones.", byDefault = "deep")
          Fusion fusion,
      @Setting(doc = "The physical prior.") PriorSettings prior,
      @Setting(doc = "Training on the fitted twin, which takes no exposures.")
          RehearsalSettings rehearsal) {
    public Settings {
      if (rehearsal.samples() > 0 && !prior.enabled()) {
        throw new BadInputException(
            "'strategy.rehearsal' trains on the fitted twin, so it needs 'strategy.prior.enabled'");
      }
    }
  }

  @Override
  public String name() {
    return "bat";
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
            settings.prior(),
            settings.rehearsal())
        .phases();
  }
}
