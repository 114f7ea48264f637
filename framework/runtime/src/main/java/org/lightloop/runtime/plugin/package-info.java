/** The plug-ins that are installed now. */
@NullMarked
package org.lightloop.runtime.plugin;

import org.jspecify.annotations.NullMarked;
