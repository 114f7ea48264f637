/** Layers and losses with their gradients. */
@Export
@Version("1.1.0")
@NullMarked
package org.lightloop.compute.layer;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
