/** What a controller, its broker and its clients agree on: topics, JSON, files and signatures. */
@Export
@Version("1.0.0")
@NullMarked
package org.lightloop.mqtt.protocol;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
