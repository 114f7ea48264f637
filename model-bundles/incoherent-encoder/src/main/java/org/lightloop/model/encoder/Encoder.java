package org.lightloop.model.encoder;

import java.util.List;
import org.lightloop.api.model.Route;
import org.lightloop.api.model.Stage;
import org.lightloop.api.report.Figure;
import org.lightloop.api.tensor.Parameter;
import org.lightloop.api.tensor.Tensor;

/** The part of a network that comes before the sensor. */
interface Encoder {
  List<Stage> stages();

  List<Parameter> parameters();

  Tensor encode(Tensor input, Route route);

  default List<Figure> figures() {
    return List.of();
  }
}
