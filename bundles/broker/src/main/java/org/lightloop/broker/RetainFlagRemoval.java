package org.lightloop.broker;

import org.apache.activemq.artemis.api.core.Message;
import org.apache.activemq.artemis.core.protocol.mqtt.MQTTUtil;
import org.apache.activemq.artemis.core.server.ServerSession;
import org.apache.activemq.artemis.core.server.plugin.ActiveMQServerMessagePlugin;
import org.apache.activemq.artemis.core.transaction.Transaction;

/**
 * Artemis 2.57 fails to deliver a live retained message to a wildcard subscriber: it looks for the
 * option "retain as published" under the message's topic, and throws. Without this flag it does not
 * look. The message is still stored, as that is decided from the packet.
 */
final class RetainFlagRemoval implements ActiveMQServerMessagePlugin {
  @Override
  public void beforeSend(
      ServerSession session,
      Transaction tx,
      Message message,
      boolean direct,
      boolean noAutoCreate) {
    if (message.getBooleanProperty(MQTTUtil.MQTT_MESSAGE_RETAIN_KEY)) {
      message.putBooleanProperty(MQTTUtil.MQTT_MESSAGE_RETAIN_KEY, false);
    }
  }
}
