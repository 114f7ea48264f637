/** How the framework's own bundles work together. Plug-ins do not use this package. */
@Export
@Version("1.0.0")
@NullMarked
package org.lightloop.api.host;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
