package org.lightloop.model.backend;

import org.lightloop.api.model.Model;
import org.lightloop.api.model.ModelContext;
import org.lightloop.api.model.Network;
import org.osgi.service.component.annotations.Component;

/** A multilayer perceptron behind a fitted scaling of its inputs. */
@Component
public final class BackendModel implements Model<BackendSettings> {
  @Override
  public String name() {
    return "backend";
  }

  @Override
  public Class<BackendSettings> settingsType() {
    return BackendSettings.class;
  }

  @Override
  public Network build(BackendSettings settings, ModelContext context) {
    context.state().requireFormat(1);
    return new Backend(settings, context);
  }
}
