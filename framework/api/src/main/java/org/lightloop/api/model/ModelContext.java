package org.lightloop.api.model;

import java.util.List;
import java.util.Map;
import org.lightloop.api.calibration.Calibration;
import org.lightloop.api.tensor.RunState;

/**
 * All that a model is told. The bench's settings are not part of it.
 *
 * @param inputShape the shape of one case
 * @param outputs how many values the task wants for one case
 * @param state the model's own scope, whose arrays become {@code parameters.npz}
 * @param calibrations those that the model asked for, by kind
 */
public record ModelContext(
    List<Integer> inputShape,
    int outputs,
    long seed,
    RunState state,
    Map<String, Calibration> calibrations) {}
