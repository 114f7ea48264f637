/** Thorlabs KDC101 servo controllers, over the APT protocol. */
@NullMarked
package org.lightloop.device.kdc101;

import org.jspecify.annotations.NullMarked;
