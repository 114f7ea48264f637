/** ND4J arrays with gradients, and a run's state as plain data. */
@Export
@Version("1.0.0")
@NullMarked
package org.lightloop.api.tensor;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
