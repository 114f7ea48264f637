/** What simulated drivers share. Each driver bundle embeds its own copy. */
@NullMarked
package org.lightloop.sim;

import org.jspecify.annotations.NullMarked;
