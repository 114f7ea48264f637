/** Gives a controller its broker, embedded or outside, and says who may do what on it. */
@NullMarked
package org.lightloop.broker;

import org.jspecify.annotations.NullMarked;
