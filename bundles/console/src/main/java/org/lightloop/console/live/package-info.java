/** Follows the controller's topics, and hands them on to browsers and to monitoring. */
@NullMarked
package org.lightloop.console.live;

import org.jspecify.annotations.NullMarked;
