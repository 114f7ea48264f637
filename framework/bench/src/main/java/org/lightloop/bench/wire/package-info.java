/** Device calls as MQTT payloads. docs/remote-devices.md defines the format. */
@NullMarked
package org.lightloop.bench.wire;

import org.jspecify.annotations.NullMarked;
