/** Reads and checks experiment files. */
@NullMarked
package org.lightloop.runtime.experiment;

import org.jspecify.annotations.NullMarked;
