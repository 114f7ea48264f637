/** The diffractive unit's devices, and what its calibrations do to masks, patterns and spikes. */
@NullMarked
package org.lightloop.model.spiking.bench;

import org.jspecify.annotations.NullMarked;
