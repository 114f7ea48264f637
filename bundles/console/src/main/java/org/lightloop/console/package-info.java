/** Starts the web console of a serving controller. */
@NullMarked
package org.lightloop.console;

import org.jspecify.annotations.NullMarked;
