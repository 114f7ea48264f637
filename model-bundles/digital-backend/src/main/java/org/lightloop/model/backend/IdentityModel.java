package org.lightloop.model.backend;

import java.util.List;
import org.lightloop.api.BadInputException;
import org.lightloop.api.model.Model;
import org.lightloop.api.model.ModelContext;
import org.lightloop.api.model.Network;
import org.lightloop.api.model.Route;
import org.lightloop.api.model.Stage;
import org.lightloop.api.settings.NoSettings;
import org.lightloop.api.tensor.Parameter;
import org.lightloop.api.tensor.Tensor;
import org.osgi.service.component.annotations.Component;

/** Passes its inputs on, for applications that train nothing. */
@Component
public final class IdentityModel implements Model<NoSettings> {
  @Override
  public String name() {
    return "identity";
  }

  @Override
  public Class<NoSettings> settingsType() {
    return NoSettings.class;
  }

  @Override
  public Network build(NoSettings settings, ModelContext context) {
    if (!context.inputShape().equals(List.of(context.outputs()))) {
      throw new BadInputException(
          "the model 'identity' cannot turn inputs of shape "
              + context.inputShape()
              + " into "
              + context.outputs()
              + " outputs; use 'backend'");
    }
    return new PassThrough();
  }

  private record PassThrough() implements Network {
    @Override
    public List<Stage> stages() {
      return List.of();
    }

    @Override
    public List<Parameter> parameters() {
      return List.of();
    }

    @Override
    public Tensor forward(Tensor input, Route route) {
      return input;
    }
  }
}
