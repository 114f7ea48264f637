/** The simulated devices that the encoder bench has and the diffractive one lacks. */
@NullMarked
package org.lightloop.device.sim.encoder;

import org.jspecify.annotations.NullMarked;
