/** Calibrations: measured on a bench or fitted to a recorded file. */
@Export
@Version("1.0.0")
@NullMarked
package org.lightloop.api.calibration;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
