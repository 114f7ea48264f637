/** Physics-aware training. */
@NullMarked
package org.lightloop.strategy.pat;

import org.jspecify.annotations.NullMarked;
