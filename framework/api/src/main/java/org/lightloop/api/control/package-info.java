/** The message bus and the commands that a controller answers. Needs no ND4J. */
@Export
@Version("1.0.0")
@NullMarked
package org.lightloop.api.control;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
