/** What the drivers of displays and cameras share. */
@NullMarked
package org.lightloop.imaging;

import org.jspecify.annotations.NullMarked;
