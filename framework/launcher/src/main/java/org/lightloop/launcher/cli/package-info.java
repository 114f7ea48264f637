/** The command line: an MQTT client of the controller, which it hosts itself if none is running. */
@NullMarked
package org.lightloop.launcher.cli;

import org.jspecify.annotations.NullMarked;
