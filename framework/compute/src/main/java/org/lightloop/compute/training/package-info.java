/** Optimisers, schedules and the training step that every strategy shares. */
@Export
@Version("1.0.0")
@NullMarked
package org.lightloop.compute.training;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
