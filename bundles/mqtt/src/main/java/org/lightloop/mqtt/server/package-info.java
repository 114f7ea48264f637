/** The controller's side: the bus as a service, and the serving of commands. */
@NullMarked
package org.lightloop.mqtt.server;

import org.jspecify.annotations.NullMarked;
