/** Searches over experiment keys, with an ordinary run for each trial. */
@NullMarked
package org.lightloop.sweep;

import org.jspecify.annotations.NullMarked;
