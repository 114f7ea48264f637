/** The run engine's place in the OSGi framework. */
@NullMarked
package org.lightloop.runtime;

import org.jspecify.annotations.NullMarked;
