/** Layer-by-layer training, which the spiking paper calls adaptive training. */
@NullMarked
package org.lightloop.strategy.layerwise;

import org.jspecify.annotations.NullMarked;
