/** The files that come with an SLM, for its driver and for calibrations. */
@NullMarked
package org.lightloop.slm;

import org.jspecify.annotations.NullMarked;
