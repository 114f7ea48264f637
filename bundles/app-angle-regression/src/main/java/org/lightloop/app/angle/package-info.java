/** The application that estimates viewing angles. */
@NullMarked
package org.lightloop.app.angle;

import org.jspecify.annotations.NullMarked;
