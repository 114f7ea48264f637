package org.lightloop.model.spiking;

import org.lightloop.api.model.Model;
import org.lightloop.api.model.ModelContext;
import org.lightloop.api.model.Network;
import org.lightloop.api.settings.Setting;
import org.osgi.service.component.annotations.Component;

/** The model {@code s3nn}: the chain of {@code s2nn} with six layers, for temporal stacks. */
@Component(service = Model.class)
public final class S3nnModel extends SpikingModel<S3nnModel.Settings> {
  /** The keys of {@code s2nn}, with the paper's depth and regions for video. */
  public record Settings(
      @Setting(doc = "The layers.", inline = true, byDefault = "layers=6; region=0.125")
          S2nnSettings design) {}

  public S3nnModel() {
    super("s3nn", Settings.class, Settings::design);
  }

  @Override
  public Network build(Settings settings, ModelContext context) {
    return new SpikingNetwork(settings.design(), context);
  }
}
