/** Makes, keeps and finds calibrations. */
@NullMarked
package org.lightloop.runtime.calibration;

import org.jspecify.annotations.NullMarked;
