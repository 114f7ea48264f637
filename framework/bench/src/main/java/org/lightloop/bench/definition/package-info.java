/** What a bench file says, as plain values that hold nothing from a driver's bundle. */
@NullMarked
package org.lightloop.bench.definition;

import org.jspecify.annotations.NullMarked;
