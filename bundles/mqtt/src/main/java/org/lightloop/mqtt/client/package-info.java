/** Drives a controller from another program. Works on a plain class path. */
@Export
@Version("1.0.0")
@NullMarked
package org.lightloop.mqtt.client;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
