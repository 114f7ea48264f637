/** Ways to close the gap between twin and bench. */
@Export
@Version("1.0.0")
@NullMarked
package org.lightloop.api.strategy;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
