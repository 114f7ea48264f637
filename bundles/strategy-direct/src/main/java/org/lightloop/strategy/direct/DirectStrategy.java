package org.lightloop.strategy.direct;

import java.util.List;
import org.lightloop.api.settings.NoSettings;
import org.lightloop.api.strategy.Phase;
import org.lightloop.api.strategy.Strategy;
import org.lightloop.api.strategy.StrategyContext;
import org.osgi.service.component.annotations.Component;

/** The strategy {@code direct}: the pre-trained parameters go to the bench as they are. */
@Component
public final class DirectStrategy implements Strategy<NoSettings> {
  @Override
  public String name() {
    return "direct";
  }

  @Override
  public Class<NoSettings> settingsType() {
    return NoSettings.class;
  }

  @Override
  public List<Phase> plan(NoSettings settings, StrategyContext context) {
    return List.of();
  }
}
