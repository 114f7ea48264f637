package org.lightloop.api.model;

import java.util.List;

/**
 * Which corrections a strategy wants in a twin.
 *
 * @param physicalPrior whether the twin gains fitted physical terms
 * @param errorWidths the error network's widths; empty for the stage's usual ones
 * @param crop the side of the patch that a picture's error network learns on; 0 for all of it
 */
public record CorrectionOptions(
    boolean physicalPrior, List<Integer> errorWidths, int crop, long seed) {}
