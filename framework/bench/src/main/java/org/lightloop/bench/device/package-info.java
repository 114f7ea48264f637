/** One device under supervision: deadlines, the safe state, replay and status. */
@NullMarked
package org.lightloop.bench.device;

import org.jspecify.annotations.NullMarked;
