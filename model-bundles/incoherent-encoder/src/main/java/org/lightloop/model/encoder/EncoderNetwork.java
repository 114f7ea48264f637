package org.lightloop.model.encoder;

import java.util.List;
import java.util.stream.Stream;
import org.lightloop.api.model.Network;
import org.lightloop.api.model.Route;
import org.lightloop.api.model.Stage;
import org.lightloop.api.report.Figure;
import org.lightloop.api.tensor.Parameter;
import org.lightloop.api.tensor.Tensor;

/** An encoder and its digital backend. */
record EncoderNetwork(Encoder encoder, Layers backend, boolean simulatesOptics) implements Network {
  @Override
  public List<Stage> stages() {
    return encoder.stages();
  }

  @Override
  public List<Parameter> parameters() {
    return Stream.concat(encoder.parameters().stream(), backend.parameters().stream()).toList();
  }

  @Override
  public Tensor latent(Tensor input, Route route) {
    return encoder.encode(input, route);
  }

  @Override
  public Tensor forward(Tensor input, Route route) {
    return backend.apply(latent(input, route));
  }

  @Override
  public List<Figure> figures() {
    return encoder.figures();
  }
}
