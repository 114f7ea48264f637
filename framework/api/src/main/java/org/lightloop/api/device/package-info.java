/** Device drivers and their capabilities. Needs no ND4J. */
@Export
@Version("1.0.0")
@NullMarked
package org.lightloop.api.device;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
