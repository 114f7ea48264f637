/** Training through a differentiable photonic emulator (DPE), after Yang et al. */
@NullMarked
package org.lightloop.strategy.dpe;

import org.jspecify.annotations.NullMarked;
