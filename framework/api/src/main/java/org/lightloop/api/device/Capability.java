package org.lightloop.api.device;

import org.osgi.annotation.versioning.ConsumerType;

/** One small thing that a device can do. Rigs know devices by their capabilities alone. */
@ConsumerType
public interface Capability {}
