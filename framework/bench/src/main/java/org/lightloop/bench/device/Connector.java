package org.lightloop.bench.device;

import org.lightloop.bench.definition.DeviceDefinition;

/** Opens devices, in this process or on an agent. */
@FunctionalInterface
public interface Connector {
  /** Runs driver code, so it is called on a {@link DriverThread}. */
  Connection open(DeviceDefinition definition, Surroundings surroundings);
}
