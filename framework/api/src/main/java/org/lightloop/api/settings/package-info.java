/** Settings declared once as a record, and bound from files and the command line. */
@Export
@Version("1.0.0")
@NullMarked
package org.lightloop.api.settings;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
