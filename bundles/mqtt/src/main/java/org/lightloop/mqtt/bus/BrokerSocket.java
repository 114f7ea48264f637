package org.lightloop.mqtt.bus;

import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.SocketAddress;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.util.Optional;
import java.util.function.Predicate;
import javax.net.SocketFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.TrustManagerFactory;
import org.jspecify.annotations.Nullable;
import org.lightloop.api.control.Message;
import org.lightloop.mqtt.protocol.Endpoint;
import org.lightloop.mqtt.protocol.Pem;

/**
 * An open connection, plain or TLS, in the shape of the socket that Paho expects to open itself.
 * Small packets leave at once, a frame leaves in one write, and payloads arrive in bulk.
 */
final class BrokerSocket extends Socket {
  private static final int TIMEOUT_MILLIS = 10_000;

  private final Socket tcp = new Socket();
  private final PayloadBypass in;
  private final SharedOutput out;
  private volatile @Nullable Thread starter;

  BrokerSocket(Endpoint endpoint, int maxPacket, Predicate<Message> direct) throws IOException {
    try {
      tcp.setTcpNoDelay(true);
      tcp.connect(new InetSocketAddress(endpoint.host(), endpoint.port()), TIMEOUT_MILLIS);
      Socket stream = endpoint.tls() ? secure(tcp, endpoint) : tcp;
      in = new PayloadBypass(stream.getInputStream(), maxPacket, direct);
      out = new SharedOutput(stream.getOutputStream());
    } catch (IOException | RuntimeException e) {
      tcp.close();
      throw e;
    }
  }

  private static Socket secure(Socket tcp, Endpoint endpoint) throws IOException {
    SSLSocket tls =
        (SSLSocket)
            trusting(endpoint.ca())
                .getSocketFactory()
                .createSocket(tcp, endpoint.host(), endpoint.port(), true);
    SSLParameters parameters = tls.getSSLParameters();
    parameters.setEndpointIdentificationAlgorithm("HTTPS");
    tls.setSSLParameters(parameters);
    tls.setSoTimeout(TIMEOUT_MILLIS);
    tls.startHandshake();
    tls.setSoTimeout(0);
    return tls;
  }

  private static SSLContext trusting(Optional<String> ca) throws IOException {
    try {
      if (ca.isEmpty()) {
        return SSLContext.getDefault();
      }
      KeyStore anchors = KeyStore.getInstance(KeyStore.getDefaultType());
      anchors.load(null, null);
      for (Certificate certificate : Pem.certificates(ca.get(), "'ca'")) {
        anchors.setCertificateEntry("ca" + anchors.size(), certificate);
      }
      TrustManagerFactory trust =
          TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
      trust.init(anchors);
      SSLContext context = SSLContext.getInstance("TLS");
      context.init(null, trust.getTrustManagers(), null);
      return context;
    } catch (GeneralSecurityException e) {
      throw new IOException(e);
    }
  }

  byte[] claim(byte[] ticket) {
    return in.claim(ticket);
  }

  /**
   * Paho sleeps 100 ms after starting each of its three threads, and looks again when interrupted.
   */
  void hurryStart() {
    Thread sleeper = starter;
    if (sleeper != null) {
      sleeper.interrupt();
    }
  }

  SocketFactory asFactory() {
    return new SocketFactory() {
      @Override
      public Socket createSocket() {
        return BrokerSocket.this;
      }

      @Override
      public Socket createSocket(String host, int port) {
        return createSocket();
      }

      @Override
      public Socket createSocket(String host, int port, InetAddress local, int localPort) {
        return createSocket();
      }

      @Override
      public Socket createSocket(InetAddress host, int port) {
        return createSocket();
      }

      @Override
      public Socket createSocket(InetAddress host, int port, InetAddress local, int localPort) {
        return createSocket();
      }
    };
  }

  @Override
  public void connect(SocketAddress ignored, int timeout) {
    starter = Thread.currentThread();
  }

  /** Reads block until data comes or the socket closes: a timeout could split a packet. */
  @Override
  public void setSoTimeout(int timeout) {}

  @Override
  public InputStream getInputStream() {
    return in;
  }

  @Override
  public SharedOutput getOutputStream() {
    return out;
  }

  @Override
  public void shutdownInput() {}

  /** Closes beneath TLS, whose own close would wait for a blocked write. */
  @Override
  public void close() throws IOException {
    tcp.close();
  }
}
