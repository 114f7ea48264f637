/** Simulated diffractive optics, with errors that only measurements reveal. */
@NullMarked
package org.lightloop.device.sim.diffractive.table;

import org.jspecify.annotations.NullMarked;
