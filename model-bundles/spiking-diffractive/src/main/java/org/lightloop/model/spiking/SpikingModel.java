package org.lightloop.model.spiking;

import java.util.List;
import java.util.function.Function;
import org.lightloop.api.calibration.OptionalCalibration;
import org.lightloop.api.model.Model;
import org.lightloop.model.spiking.calibration.Geometry;
import org.lightloop.model.spiking.calibration.SetUp;

/** What the models on the diffractive unit share. */
abstract class SpikingModel<S extends Record> implements Model<S> {
  private final String name;
  private final Class<S> settingsType;
  private final Function<S, S2nnSettings> design;

  SpikingModel(String name, Class<S> settingsType, Function<S, S2nnSettings> design) {
    this.design = design;
    this.name = name;
    this.settingsType = settingsType;
  }

  @Override
  public final String name() {
    return name;
  }

  @Override
  public final Class<S> settingsType() {
    return settingsType;
  }

  @Override
  public final List<OptionalCalibration> optionalCalibrations(S settings) {
    S2nnSettings unit = design.apply(settings);
    return new SetUp(new Geometry(unit.window(), unit.pitch(), unit.wavelength(), unit.distance()))
        .all();
  }
}
