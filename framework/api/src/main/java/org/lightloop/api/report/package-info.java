/** Figures as plain data, and the service that draws them. */
@Export
@Version("1.0.0")
@NullMarked
package org.lightloop.api.report;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
