/** The simulated optics of the incoherent encoder (Wang et al., 2022), with their hidden errors. */
@NullMarked
package org.lightloop.device.sim.encoder.table;

import org.jspecify.annotations.NullMarked;
