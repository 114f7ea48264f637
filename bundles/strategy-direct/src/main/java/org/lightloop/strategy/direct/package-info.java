/** Direct deployment. */
@NullMarked
package org.lightloop.strategy.direct;

import org.jspecify.annotations.NullMarked;
