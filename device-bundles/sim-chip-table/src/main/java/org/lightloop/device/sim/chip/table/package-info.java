/** A simulated butterfly chip, with errors that only its devices' readings reveal. */
@NullMarked
package org.lightloop.device.sim.chip.table;

import org.jspecify.annotations.NullMarked;
