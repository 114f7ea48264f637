package org.lightloop.broker;

import io.netty.handler.codec.mqtt.MqttConnectMessage;
import io.netty.handler.codec.mqtt.MqttMessage;
import io.netty.handler.codec.mqtt.MqttPublishMessage;
import io.netty.handler.codec.mqtt.MqttSubscribeMessage;
import io.netty.handler.codec.mqtt.MqttTopicSubscription;
import java.util.Collections;
import java.util.Set;
import java.util.WeakHashMap;
import javax.security.auth.Subject;
import org.apache.activemq.artemis.core.protocol.mqtt.MQTTInterceptor;
import org.apache.activemq.artemis.core.security.CheckType;
import org.apache.activemq.artemis.spi.core.protocol.RemotingConnection;
import org.apache.activemq.artemis.spi.core.security.ActiveMQSecurityManager5;
import org.apache.activemq.artemis.spi.core.security.jaas.UserPrincipal;
import org.apache.activemq.artemis.utils.CompositeAddress;
import org.jspecify.annotations.Nullable;
import org.lightloop.mqtt.protocol.Topics;

/** Enforces the roles inside Artemis, whose addresses are set up to be spelt as MQTT topics. */
final class Gatekeeper implements ActiveMQSecurityManager5, MQTTInterceptor {
  private final Accounts accounts;
  private final Set<RemotingConnection> greeted =
      Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));

  Gatekeeper(Accounts accounts) {
    this.accounts = accounts;
  }

  /** How the client ids of a user's connections begin. */
  static String clientIdPrefix(String user) {
    return user + "@";
  }

  @Override
  public @Nullable Subject authenticate(
      @Nullable String user,
      @Nullable String password,
      @Nullable RemotingConnection connection,
      @Nullable String domain) {
    if (user == null || password == null) {
      return null;
    }
    if (accounts.authenticate(user, password).isEmpty()) {
      return null;
    }
    // Each user has client ids of its own, so none can take over another's session.
    String prefix = clientIdPrefix(user);
    if (connection != null && !String.valueOf(connection.getClientID()).startsWith(prefix)) {
      connection.setClientID(prefix + connection.getClientID());
    }
    return new Subject(false, Set.of(new UserPrincipal(user)), Set.of(), Set.of());
  }

  @Override
  public boolean authorize(
      Subject subject,
      Set<org.apache.activemq.artemis.core.security.Role> unused,
      CheckType action,
      String address) {
    String topic = CompositeAddress.extractAddressName(address);
    return accounts
        .named(getUserFromSubject(subject))
        .filter(account -> allows(account, action, topic))
        .isPresent();
  }

  private static boolean allows(Account account, CheckType action, String address) {
    return switch (action) {
      case SEND -> account.mayPublish(address);
      case CREATE_ADDRESS -> account.mayPublish(address) || account.maySubscribe(address);
      case CONSUME,
          CREATE_DURABLE_QUEUE,
          CREATE_NON_DURABLE_QUEUE,
          DELETE_DURABLE_QUEUE,
          DELETE_NON_DURABLE_QUEUE,
          DELETE_ADDRESS ->
          account.maySubscribe(address);
      case MANAGE, BROWSE, VIEW, EDIT -> false;
    };
  }

  /** Hangs up on a packet that authorisation would see too late, or not at all. */
  @Override
  public boolean intercept(MqttMessage packet, RemotingConnection connection) {
    if (packet instanceof MqttConnectMessage connect) {
      return greeted.add(connection) && isAcceptable(connect);
    }
    return greeted.contains(connection)
        && switch (packet) {
          case MqttPublishMessage publish -> isPlain(publish.variableHeader().topicName());
          case MqttSubscribeMessage subscribe ->
              subscribe.payload().topicSubscriptions().stream()
                  .map(MqttTopicSubscription::topicFilter)
                  .allMatch(filter -> isPlain(filter) && Topics.isFilter(filter));
          default -> true;
        };
  }

  private boolean isAcceptable(MqttConnectMessage connect) {
    if (!isPlain(connect.payload().clientIdentifier())) {
      return false;
    }
    if (!connect.variableHeader().isWillFlag()) {
      return true;
    }
    String topic = connect.payload().willTopic();
    // An unknown user is left to authentication, which gives the proper answer.
    return isPlain(topic)
        && Topics.isPublishable(topic)
        && accounts
            .named(String.valueOf(connect.payload().userName()))
            .map(account -> account.mayPublish(topic))
            .orElse(true);
  }

  /** Artemis reads {@code $share/} and {@code ::} as naming a queue, which may be another's. */
  private static boolean isPlain(String topic) {
    return !topic.startsWith("$") && !topic.contains("::") && !topic.contains("\\");
  }

  @Override
  public boolean validateUser(String user, String password) {
    return false;
  }

  @Override
  public boolean validateUserAndRole(
      String user,
      String password,
      Set<org.apache.activemq.artemis.core.security.Role> roles,
      CheckType action) {
    return false;
  }
}
