/** SLMs and LCDs that are driven as a monitor. */
@NullMarked
package org.lightloop.device.monitor;

import org.jspecify.annotations.NullMarked;
