/** Runs Felix in this process, as a controller or an agent. */
@NullMarked
package org.lightloop.launcher.host;

import org.jspecify.annotations.NullMarked;
