/** The DAC, modulators and photodetectors of the simulated chip. */
@NullMarked
package org.lightloop.device.sim.chip;

import org.jspecify.annotations.NullMarked;
