package org.lightloop.testkit.device;

import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.lightloop.api.device.DeviceException;
import org.lightloop.testkit.Eventually;
import org.lightloop.testkit.Programs;

/**
 * Puts a stand-in that speaks in bytes behind a loopback port or a pseudo-terminal, where it can be
 * stalled and unplugged. Like most instruments, it serves one connection at a time.
 */
public final class Wire implements AutoCloseable {
  /** The instrument's side of a connection. */
  @FunctionalInterface
  public interface Instrument {
    /** Answers until the input ends. Each write is sent at once. */
    void serve(InputStream in, OutputStream out) throws IOException;
  }

  private final Instrument instrument;
  private final Cable cable = new Cable();
  private final ServerSocket server;
  private volatile @Nullable Socket connection;
  private volatile boolean unplugged;
  private @Nullable Path terminal;
  private @Nullable Process socat;

  public Wire(Instrument instrument) {
    this.instrument = instrument;
    try {
      server = new ServerSocket(0, 50, InetAddress.ofLiteral("127.0.0.1"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    Thread.ofPlatform().name("stand-in").daemon().start(this::accept);
  }

  /** The port on 127.0.0.1. */
  public int port() {
    return server.getLocalPort();
  }

  /** A serial port that leads to the stand-in. It needs socat. */
  public Path terminal() {
    if (terminal == null) {
      Programs.find("socat", "socat");
      try {
        terminal = Files.createTempDirectory("lightloop-pty").resolve("instrument");
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      bridge(terminal);
    }
    return terminal;
  }

  /** The connections that a driver holds; a terminal's is not counted. */
  public int connections() {
    return terminal == null && connection != null ? 1 : 0;
  }

  /** Holds back all answers. They are sent, late, by {@link #restore}. */
  public void stall() {
    cable.stall();
  }

  public void unplug() {
    unplugged = true;
    cable.unplug();
    if (socat != null) {
      socat.destroyForcibly().onExit().join();
      socat = null;
    }
    try {
      Socket open = connection;
      if (open != null) {
        open.close();
      }
      if (terminal != null) {
        Files.deleteIfExists(terminal);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public void restore() {
    unplugged = false;
    cable.restore();
    if (terminal != null && socat == null) {
      bridge(terminal);
    }
  }

  @Override
  public void close() {
    unplug();
    try (server) {
      if (terminal != null) {
        Files.deleteIfExists(terminal.getParent());
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void bridge(Path link) {
    try {
      socat =
          new ProcessBuilder(
                  "socat",
                  "PTY,link=" + link + ",raw,echo=0",
                  "TCP:127.0.0.1:" + port() + ",nodelay")
              .redirectError(ProcessBuilder.Redirect.DISCARD)
              .start();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    Eventually.holds("socat connects its terminal", () -> Files.exists(link) && connection != null);
  }

  private void accept() {
    while (!server.isClosed()) {
      try (Socket socket = server.accept()) {
        connection = socket;
        if (!unplugged) {
          socket.setTcpNoDelay(true);
          instrument.serve(socket.getInputStream(), throughCable(socket.getOutputStream()));
        }
      } catch (IOException | DeviceException hungUp) {
        continue;
      } finally {
        connection = null;
      }
    }
  }

  private OutputStream throughCable(OutputStream socket) {
    return new FilterOutputStream(socket) {
      @Override
      public void write(int value) throws IOException {
        write(new byte[] {(byte) value});
      }

      @Override
      public void write(byte[] bytes, int offset, int length) throws IOException {
        cable.pass();
        out.write(bytes, offset, length);
      }
    };
  }
}
