package org.lightloop.model.spiking;

import org.lightloop.api.model.Model;

/** What the models on the diffractive unit share. */
abstract class SpikingModel<S extends Record> implements Model<S> {
  private final String name;
  private final Class<S> settingsType;

  SpikingModel(String name, Class<S> settingsType) {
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
}
