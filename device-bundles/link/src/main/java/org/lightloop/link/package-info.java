/** What drivers of wired instruments share. Every wait here ends when its thread is interrupted. */
@Export
@Version("1.0.0")
@NullMarked
package org.lightloop.link;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
