/** Dual adaptive training (Zheng et al., 2023). */
@NullMarked
package org.lightloop.strategy.dat;

import org.jspecify.annotations.NullMarked;
