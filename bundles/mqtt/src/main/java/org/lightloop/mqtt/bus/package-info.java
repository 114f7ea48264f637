/** The connection to a broker. Paho appears in one class, and in no signature. */
@Export
@Version("1.0.0")
@NullMarked
package org.lightloop.mqtt.bus;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
