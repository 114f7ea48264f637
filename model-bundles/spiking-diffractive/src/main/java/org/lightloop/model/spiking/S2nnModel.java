package org.lightloop.model.spiking;

import org.lightloop.api.BadInputException;
import org.lightloop.api.model.Model;
import org.lightloop.api.model.ModelContext;
import org.lightloop.api.model.Network;
import org.osgi.service.component.annotations.Component;

/** The model {@code s2nn}. */
@Component
public final class S2nnModel implements Model<S2nnSettings> {
  @Override
  public String name() {
    return "s2nn";
  }

  @Override
  public Class<S2nnSettings> settingsType() {
    return S2nnSettings.class;
  }

  @Override
  public Network build(S2nnSettings settings, ModelContext context) {
    if (context.inputShape().size() != 2) {
      throw new BadInputException(
          "the s2nn model takes grey pictures, but each case has the shape "
              + context.inputShape());
    }
    context.state().requireFormat(1);
    return new SpikingNetwork(settings, context);
  }
}
