package org.lightloop.model.spiking;

import org.lightloop.api.BadInputException;
import org.lightloop.api.model.Model;
import org.lightloop.api.model.ModelContext;
import org.lightloop.api.model.Network;
import org.lightloop.api.settings.Setting;
import org.osgi.service.component.annotations.Component;

/** The model {@code drnn}: a recurrent diffractive network with an electronic read-out. */
@Component(service = Model.class)
public final class DrnnModel extends SpikingModel<DrnnModel.Settings> {
  /** The keys of {@code s2nn}, whose layers serve every frame, and the read-out's size. */
  public record Settings(
      @Setting(doc = "The layers.", inline = true, byDefault = "layers=1") S2nnSettings design,
      @Setting(
              doc = "The cells along each side of the sensor whose spikes the read-out weighs.",
              byDefault = "16",
              min = 1,
              max = 2048)
          int readout) {}

  public DrnnModel() {
    super("drnn", Settings.class, Settings::design);
  }

  @Override
  public Network build(Settings settings, ModelContext context) {
    if (context.inputShape().size() != 3) {
      throw new BadInputException(
          "the drnn model takes blocks of frames (application.stacks.kind: frames), but each case"
              + " has the shape "
              + context.inputShape());
    }
    if (settings.readout() > settings.design().window()) {
      throw new BadInputException(
          "model.readout is %d cells, more than the window's %d pixels"
              .formatted(settings.readout(), settings.design().window()));
    }
    return new RecurrentNetwork(settings, context);
  }
}
