package org.lightloop.model.unet;

import org.lightloop.api.model.Model;
import org.lightloop.api.model.ModelContext;
import org.lightloop.api.model.Network;
import org.osgi.service.component.annotations.Component;

/** The model {@code unet}. */
@Component
public final class UNetModel implements Model<UNetSettings> {
  @Override
  public String name() {
    return "unet";
  }

  @Override
  public Class<UNetSettings> settingsType() {
    return UNetSettings.class;
  }

  @Override
  public Network build(UNetSettings settings, ModelContext context) {
    context.state().requireFormat(1);
    return new ElectronicUNet(settings, context);
  }
}
