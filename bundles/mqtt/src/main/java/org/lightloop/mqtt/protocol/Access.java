package org.lightloop.mqtt.protocol;

import java.util.Optional;

/**
 * An administrator's way to a running controller.
 *
 * @param signingKey present if the controller runs only signed commands
 * @param pid the controller's process
 */
public record Access(Credentials credentials, Optional<SigningKey> signingKey, long pid) {}
