package org.lightloop.model.spiking;

import org.lightloop.api.model.Model;
import org.lightloop.api.model.ModelContext;
import org.lightloop.api.model.Network;
import org.osgi.service.component.annotations.Component;

/** The model {@code s2nn}. */
@Component(service = Model.class)
public final class S2nnModel extends SpikingModel<S2nnSettings> {
  public S2nnModel() {
    super("s2nn", S2nnSettings.class, settings -> settings);
  }

  @Override
  public Network build(S2nnSettings settings, ModelContext context) {
    return new SpikingNetwork(settings, context);
  }
}
