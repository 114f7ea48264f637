/** Writes the Maven project of a new bundle. */
@NullMarked
package org.lightloop.sdk;

import org.jspecify.annotations.NullMarked;
