/** The one loop that trains and scores every network. */
@NullMarked
package org.lightloop.runtime.engine;

import org.jspecify.annotations.NullMarked;
