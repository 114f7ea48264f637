package org.lightloop.device.prophesee;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.UnixDomainSocketAddress;
import java.net.UnknownHostException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import org.lightloop.api.BadInputException;
import org.lightloop.formats.events.EventStream;

/** A place that a live stream comes from. An interrupt ends any wait for it. */
@FunctionalInterface
interface Source {
  /** Takes a stream whose header has been read. */
  @FunctionalInterface
  interface Listener {
    void follow(EventStream stream) throws IOException;
  }

  /** Connects, and disconnects when the listener returns. */
  void streamTo(Listener listener) throws IOException;

  static Source at(String address) {
    String unix = "unix://";
    try {
      if (address.startsWith(unix)) {
        SocketAddress socket = UnixDomainSocketAddress.of(address.substring(unix.length()));
        return listener -> fromSocket(socket, listener);
      } else if (address.startsWith("tcp://")) {
        URI uri = new URI(address);
        InetSocketAddress peer = InetSocketAddress.createUnresolved(uri.getHost(), uri.getPort());
        return listener -> fromSocket(resolved(peer), listener);
      } else if (Path.of(address).isAbsolute()) {
        return listener -> fromPipe(Path.of(address), listener);
      }
    } catch (URISyntaxException | IllegalArgumentException e) {
      throw new BadInputException(malformed(address), e);
    }
    throw new BadInputException(malformed(address));
  }

  private static String malformed(String address) {
    return "address '"
        + address
        + "' is not tcp://HOST:PORT, unix://SOCKET or the full path of a named pipe";
  }

  private static SocketAddress resolved(InetSocketAddress peer) throws UnknownHostException {
    return new InetSocketAddress(InetAddress.getByName(peer.getHostString()), peer.getPort());
  }

  private static void fromSocket(SocketAddress address, Listener listener) throws IOException {
    try (SocketChannel socket = SocketChannel.open(address)) {
      listener.follow(new EventStream(Channels.newInputStream(socket)));
    }
  }

  private static void fromPipe(Path pipe, Listener listener) throws IOException {
    if (!Files.exists(pipe) || !Files.readAttributes(pipe, BasicFileAttributes.class).isOther()) {
      throw new IOException("it is not a named pipe; make one with mkfifo");
    }
    // Opening a pipe that has no writer blocks, and no interrupt ends that. So this is its writer
    // until the header has come; from then on, the real writer's exit must show as the end.
    try (FileChannel ownWriter =
            FileChannel.open(pipe, StandardOpenOption.READ, StandardOpenOption.WRITE);
        FileChannel reader = FileChannel.open(pipe, StandardOpenOption.READ)) {
      EventStream stream = new EventStream(Channels.newInputStream(reader));
      ownWriter.close();
      listener.follow(stream);
    }
  }
}
