/** Drivers that look at a simulated diffractive table. */
@NullMarked
package org.lightloop.device.sim.diffractive;

import org.jspecify.annotations.NullMarked;
