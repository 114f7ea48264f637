package org.lightloop.api.control;

import java.util.Optional;

/**
 * One MQTT 5 message.
 *
 * @param responseTopic where a reply should go, if one is wanted
 * @param correlation echoed in the reply; empty if there is none
 */
public record Message(
    String topic, byte[] payload, Optional<String> responseTopic, byte[] correlation) {
  public static Message of(String topic, byte[] payload) {
    return new Message(topic, payload, Optional.empty(), new byte[0]);
  }
}
