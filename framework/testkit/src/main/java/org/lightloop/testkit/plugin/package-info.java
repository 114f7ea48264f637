/** The checks that every strategy, model and application passes. */
@NullMarked
package org.lightloop.testkit.plugin;

import org.jspecify.annotations.NullMarked;
