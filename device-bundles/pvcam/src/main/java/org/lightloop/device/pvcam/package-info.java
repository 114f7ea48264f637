/** Teledyne cameras, through PVCAM. */
@NullMarked
package org.lightloop.device.pvcam;

import org.jspecify.annotations.NullMarked;
