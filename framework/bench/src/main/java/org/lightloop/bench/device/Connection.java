package org.lightloop.bench.device;

import org.lightloop.api.device.Device;
import org.lightloop.api.device.Identity;

/**
 * An open device and where it came from.
 *
 * @param bundle the symbolic name of its driver's bundle
 */
public record Connection(Device device, Identity identity, String bundle, String version) {}
