/** What applications share: cases read from the usual layouts, their splits and figures. */
@Export
@Version("1.0.0")
@NullMarked
package org.lightloop.datasets;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
