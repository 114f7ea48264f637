/** The diffractive unit's set-up procedures, and the measurements of its spiking neuron. */
@NullMarked
package org.lightloop.model.spiking.calibration;

import org.jspecify.annotations.NullMarked;
