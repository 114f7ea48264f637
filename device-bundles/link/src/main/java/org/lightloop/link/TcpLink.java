package org.lightloop.link;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.nio.channels.SocketChannel;
import java.util.Objects;
import org.lightloop.api.device.DeviceException;

/** A raw TCP connection. An interrupt closes it. */
public final class TcpLink implements Link {
  private final String name;
  private final Socket socket;

  public TcpLink(String host, int port, Deadline deadline) {
    name = host + ":" + port;
    try {
      // A channel's socket can be interrupted, and a plain one cannot.
      socket = SocketChannel.open().socket();
    } catch (IOException e) {
      throw new DeviceException("cannot make a socket: " + e.getMessage(), e);
    }
    try {
      socket.setTcpNoDelay(true);
      InetSocketAddress address = new InetSocketAddress(host, port);
      if (address.isUnresolved()) {
        throw new IOException("no such host");
      }
      socket.connect(address, deadline.millisLeft());
    } catch (IOException e) {
      close();
      throw failure("cannot connect to ", e);
    }
  }

  @Override
  public void write(byte[] bytes) {
    try {
      socket.getOutputStream().write(bytes);
    } catch (IOException e) {
      throw failure("lost the connection to ", e);
    }
  }

  @Override
  public int read(byte[] into, Deadline deadline) {
    try {
      socket.setSoTimeout(deadline.millisLeft());
      int count = socket.getInputStream().read(into);
      if (count < 0) {
        throw new DeviceException(name + " closed the connection");
      }
      return count;
    } catch (SocketTimeoutException silence) {
      return 0;
    } catch (IOException e) {
      throw failure("lost the connection to ", e);
    }
  }

  @Override
  public boolean hasInput() {
    try {
      return socket.getInputStream().available() > 0;
    } catch (IOException e) {
      throw failure("lost the connection to ", e);
    }
  }

  @Override
  public void close() {
    try {
      socket.close();
    } catch (IOException e) {
      throw failure("cannot close the connection to ", e);
    }
  }

  private DeviceException failure(String what, IOException cause) {
    Deadline.requireNotCancelled();
    return new DeviceException(
        what + name + ": " + Objects.requireNonNullElse(cause.getMessage(), "no answer"), cause);
  }
}
