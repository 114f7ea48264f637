/** The two interleaved descents of dat and bat. The bat bundle embeds its own copy. */
@NullMarked
package org.lightloop.strategy.dual;

import org.jspecify.annotations.NullMarked;
