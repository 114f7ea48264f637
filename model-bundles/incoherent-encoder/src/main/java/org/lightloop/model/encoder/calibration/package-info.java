/** The encoder's calibrations, each made on the bench or fitted to a recorded file. */
@NullMarked
package org.lightloop.model.encoder.calibration;

import org.jspecify.annotations.NullMarked;
