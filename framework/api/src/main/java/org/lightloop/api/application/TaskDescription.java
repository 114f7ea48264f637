package org.lightloop.api.application;

import java.util.List;

/**
 * What a network must fit. It is kept with the run, so that predicting needs no training data.
 *
 * @param inputShape the shape of one case
 * @param outputs a name for each output, such as the classes
 */
public record TaskDescription(List<Integer> inputShape, List<String> outputs) {}
