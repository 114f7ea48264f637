package org.lightloop.api.strategy;

import org.lightloop.api.model.Network;
import org.lightloop.api.tensor.RunState;

/**
 * All that a strategy is told. Test data and the bench's settings are not part of it.
 *
 * @param state the strategy's own scope
 */
public record StrategyContext(Network network, int trainingCases, long seed, RunState state) {}
