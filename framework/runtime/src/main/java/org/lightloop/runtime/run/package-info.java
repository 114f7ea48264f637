/** Runs that last: the queue, pauses, swaps and recovery. */
@NullMarked
package org.lightloop.runtime.run;

import org.jspecify.annotations.NullMarked;
