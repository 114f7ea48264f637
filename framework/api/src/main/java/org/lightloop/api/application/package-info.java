/** What to learn: data, loss, metrics and figures. */
@Export
@Version("1.0.0")
@NullMarked
package org.lightloop.api.application;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
