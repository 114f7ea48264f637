package org.lightloop.console.web;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.server.AbstractConnectionFactory;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.SecureRequestCustomizer;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.util.ssl.SslContextFactory;
import org.eclipse.jetty.util.thread.QueuedThreadPool;
import org.lightloop.mqtt.protocol.Secrets;
import org.lightloop.mqtt.protocol.ServerIdentity;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A server of the console's own on Felix's Jetty, so that nothing else is served on its port. The
 * port is open at once, and Jetty starts behind it while the other bundles do.
 */
public final class WebServer implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(WebServer.class);

  /** Twice the number of live streams, each of which has a thread. */
  private static final int MOST_THREADS = 64;

  private static final Duration IDLE_LIMIT = Duration.ofSeconds(30);

  private final ServerSocketChannel socket;
  private final CompletableFuture<Optional<Server>> server;

  public WebServer(String host, int port, Optional<ServerIdentity> identity, Routes routes)
      throws IOException {
    socket = ServerSocketChannel.open();
    try {
      socket.bind(new InetSocketAddress(host, port));
    } catch (IOException e) {
      socket.close();
      throw e;
    }
    server =
        CompletableFuture.supplyAsync(
            () -> start(identity, routes),
            work -> Thread.ofPlatform().name("lightloop-console-start").daemon().start(work));
  }

  @Override
  public void close() {
    try (socket) {
      Optional<Server> started = server.join();
      if (started.isPresent()) {
        started.get().stop();
      }
    } catch (Exception e) {
      LOG.warn("The console did not stop cleanly", e);
    }
  }

  private Optional<Server> start(Optional<ServerIdentity> identity, Routes routes) {
    // Jetty finds its parts through the context class loader, which its threads inherit.
    Thread.currentThread().setContextClassLoader(Server.class.getClassLoader());
    QueuedThreadPool threads = new QueuedThreadPool(MOST_THREADS, 2);
    threads.setName("lightloop-console");
    threads.setDaemon(true);
    threads.setReservedThreads(0);
    Server jetty = new Server(threads);
    jetty.setHandler(
        new Handler.Abstract() {
          @Override
          public boolean handle(Request request, Response response, Callback callback) {
            routes.handle(request, response, callback);
            return true;
          }
        });
    jetty.setErrorHandler(WebServer::refuseMalformed);
    try {
      jetty.addConnector(connector(jetty, identity));
      jetty.start();
      return Optional.of(jetty);
    } catch (Exception e) {
      LOG.error("The console did not start", e);
      return Optional.empty();
    }
  }

  private ServerConnector connector(Server jetty, Optional<ServerIdentity> identity)
      throws IOException, GeneralSecurityException {
    HttpConfiguration http = new HttpConfiguration();
    http.setSendServerVersion(false);
    SslContextFactory.Server tls = null;
    if (identity.isPresent()) {
      String password = Secrets.generate();
      tls = new SslContextFactory.Server();
      tls.setKeyStore(identity.get().store(password));
      tls.setKeyStorePassword(password);
      // The gate checks the host, and also admits loopback, which no certificate need name.
      http.addCustomizer(new SecureRequestCustomizer(false));
    }
    ServerConnector connector =
        new ServerConnector(
            jetty,
            1,
            1,
            AbstractConnectionFactory.getFactories(tls, new HttpConnectionFactory(http)));
    connector.setIdleTimeout(IDLE_LIMIT.toMillis());
    connector.open(socket);
    return connector;
  }

  /** Jetty's own error page would repeat parts of the request. */
  private static boolean refuseMalformed(Request request, Response response, Callback callback)
      throws IOException {
    new Exchange(request, response)
        .sendFailure(response.getStatus(), HttpStatus.getMessage(response.getStatus()));
    callback.succeeded();
    return true;
  }
}
