package org.lightloop.broker;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.apache.activemq.artemis.api.core.SimpleString;
import org.apache.activemq.artemis.api.core.TransportConfiguration;
import org.apache.activemq.artemis.core.config.Configuration;
import org.apache.activemq.artemis.core.config.WildcardConfiguration;
import org.apache.activemq.artemis.core.config.impl.ConfigurationImpl;
import org.apache.activemq.artemis.core.remoting.impl.netty.NettyAcceptor;
import org.apache.activemq.artemis.core.remoting.impl.netty.NettyAcceptorFactory;
import org.apache.activemq.artemis.core.server.ActiveMQServer;
import org.apache.activemq.artemis.core.server.JournalType;
import org.apache.activemq.artemis.core.server.impl.ActiveMQServerImpl;
import org.apache.activemq.artemis.core.settings.impl.AddressFullMessagePolicy;
import org.apache.activemq.artemis.core.settings.impl.AddressSettings;
import org.apache.activemq.artemis.spi.core.protocol.RemotingConnection;
import org.lightloop.mqtt.bus.MqttBus;
import org.lightloop.mqtt.protocol.Secrets;
import org.lightloop.mqtt.protocol.ServerIdentity;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Artemis cut down to an MQTT broker in memory, with few threads. */
final class Artemis implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Artemis.class);
  private static final long MAX_QUEUED_BYTES = 256 << 20;
  private static final long MAX_QUEUED_FOR_A_SUBSCRIPTION = 20_000;

  /** Set, since Artemis warns of every queue that has no dead-letter or expiry address. */
  private static final SimpleString NOWHERE = SimpleString.of("");

  private final ActiveMQServer server;
  private final Path folder;
  private final Workers workers = new Workers();

  /** Starts with no port open. */
  Artemis(Path folder, Gatekeeper gatekeeper) {
    this.folder = folder;
    server = new ActiveMQServerImpl(configuration(folder), gatekeeper);
    server.getServiceRegistry().addIncomingInterceptor(gatekeeper);
    server.getServiceRegistry().addIncomingInterceptor(workers);
    server.getServiceRegistry().setExecutorService(workers);
    server.registerBrokerPlugin(new RetainFlagRemoval());
    try {
      server.start();
    } catch (Exception e) {
      throw new IllegalStateException("the embedded broker did not start: " + e, e);
    }
  }

  private static Configuration configuration(Path folder) {
    ConfigurationImpl configuration = new ConfigurationImpl();
    configuration.setBrokerInstance(folder.toFile());
    configuration.setWildCardConfiguration(
        new WildcardConfiguration().setDelimiter('/').setSingleWord('+').setAnyWords('#'));
    // With no cache every action is checked, so that revoking takes effect at once.
    configuration.setAuthenticationCacheSize(0);
    configuration.setAuthorizationCacheSize(0);
    // A subscriber that stalls loses its own oldest messages, and never holds up a publisher.
    configuration.addAddressSetting(
        "#",
        new AddressSettings()
            .setDeadLetterAddress(NOWHERE)
            .setExpiryAddress(NOWHERE)
            .setDefaultRingSize(MAX_QUEUED_FOR_A_SUBSCRIPTION)
            .setAddressFullMessagePolicy(AddressFullMessagePolicy.DROP));
    return configuration
        .setName("lightloop")
        .setPersistenceEnabled(false)
        .setJournalType(JournalType.NIO)
        .setJMXManagementEnabled(false)
        .setCriticalAnalyzer(false)
        .setMaxDiskUsage(-1)
        .setGlobalMaxSize(MAX_QUEUED_BYTES)
        .setScheduledThreadPoolMaxSize(1);
  }

  /** Opens a port, with TLS if there is an identity. */
  void listen(String host, int port, Optional<ServerIdentity> identity) {
    Map<String, Object> options = new HashMap<>();
    options.put("host", host);
    options.put("port", port);
    options.put("protocols", "MQTT");
    options.put("useEpoll", false);
    options.put("useKQueue", false);
    options.put("remotingThreads", 1);
    options.put("quietPeriod", 0);
    options.put("tcpSendBufferSize", -1);
    options.put("tcpReceiveBufferSize", -1);
    options.put("maximumPacketSize", MqttBus.MAX_PACKET_BYTES);
    options.put("topicAliasMaximum", 0);
    options.put("defaultMqttSessionExpiryInterval", 3600);
    try {
      if (identity.isPresent()) {
        Path store = folder.resolve("tls.p12");
        String password = Secrets.generate();
        identity.get().store(store, password);
        options.put("sslEnabled", true);
        options.put("enabledProtocols", "TLSv1.3,TLSv1.2");
        options.put("keyStoreType", "PKCS12");
        options.put("keyStorePath", store.toString());
        options.put("keyStorePassword", password);
      }
      String name = "mqtt-" + identity.isPresent() + "-" + port;
      NettyAcceptor acceptor =
          (NettyAcceptor)
              server
                  .getRemotingService()
                  .createAcceptor(
                      new TransportConfiguration(
                          NettyAcceptorFactory.class.getName(), options, name));
      // Bytes of no known protocol go to CORE. With none, Artemis would buffer them without end.
      var protocols = acceptor.getProtocolHandler().getProtocolMap();
      protocols.put("CORE", protocols.get("MQTT"));
      acceptor.start();
    } catch (Exception e) {
      throw new IllegalStateException("cannot listen on " + host + ":" + port + ": " + e, e);
    }
  }

  void disconnect(String user) {
    for (RemotingConnection connection : server.getRemotingService().getConnections()) {
      if (String.valueOf(connection.getClientID()).startsWith(Gatekeeper.clientIdPrefix(user))) {
        connection.getTransportConnection().forceClose();
      }
    }
  }

  @Override
  public void close() {
    try {
      server.stop();
      Files.deleteIfExists(folder.resolve("tls.p12"));
    } catch (Exception e) {
      LOG.warn("The embedded broker did not stop cleanly", e);
    }
    workers.shutdown();
  }
}
