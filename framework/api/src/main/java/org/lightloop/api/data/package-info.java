/** Arrays in memory and in files. Needs no ND4J. */
@Export
@Version("1.1.0")
@NullMarked
package org.lightloop.api.data;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
