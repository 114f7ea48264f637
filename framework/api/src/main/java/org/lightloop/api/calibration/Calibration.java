package org.lightloop.api.calibration;

import java.util.Map;
import org.lightloop.api.data.DataArray;

/**
 * What a calibration found. The runtime stores it unchanged, under a new version, with the
 * identities of the devices that it was made on.
 *
 * @param summary the figures that {@code lightloop calibrate} prints
 */
public record Calibration(Map<String, DataArray> arrays, Map<String, Double> summary) {}
