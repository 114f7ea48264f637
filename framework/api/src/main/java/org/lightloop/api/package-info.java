/** What every plug-in shares: a name, typed settings and the error for bad input. */
@Export
@Version("1.0.0")
@NullMarked
package org.lightloop.api;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
