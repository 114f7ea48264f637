/** The spiking diffractive network (S2NN) of Xu et al.: its twin, its rig and its corrections. */
@NullMarked
package org.lightloop.model.spiking;

import org.jspecify.annotations.NullMarked;
