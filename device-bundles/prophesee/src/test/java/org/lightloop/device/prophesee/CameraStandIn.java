package org.lightloop.device.prophesee;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.StandardProtocolFamily;
import java.net.StandardSocketOptions;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.channels.WritableByteChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.lightloop.api.device.Measurement;
import org.lightloop.testkit.device.Fixture;

/**
 * Serves EVT 3.0 in real time to one reader after another. Its clock wraps soon after it starts.
 */
final class CameraStandIn implements Fixture {
  static final int PERIOD_MICROS = 400;
  private static final String HEADER =
      "% format EVT3;height=24;width=32\n% serial_number 00050423\n% end\n";
  private static final long FIRST_MICROS = (1 << 24) - 50_000;

  private final long born = System.nanoTime();
  private final ByteArrayOutputStream held = new ByteArrayOutputStream();
  private final Thread pump = Thread.ofPlatform().daemon().unstarted(this::pump);
  private final String address;
  private final ServerSocketChannel server;
  private WritableByteChannel reader;
  private long timeHigh;
  private boolean stalled;
  private boolean unplugged;
  private boolean bright;

  private CameraStandIn(String address, ServerSocketChannel server) throws IOException {
    this.address = address;
    this.server = server;
    if (server != null) {
      server.configureBlocking(false);
    }
    pump.start();
  }

  static CameraStandIn onTcp() throws IOException {
    ServerSocketChannel server =
        ServerSocketChannel.open()
            .bind(new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0));
    return new CameraStandIn("tcp://127.0.0.1:" + server.socket().getLocalPort(), server);
  }

  static CameraStandIn onSocket(Path file) throws IOException {
    return new CameraStandIn(
        "unix://" + file,
        ServerSocketChannel.open(StandardProtocolFamily.UNIX)
            .bind(UnixDomainSocketAddress.of(file)));
  }

  /** Writes to the pipe once, as a recorder does. */
  static CameraStandIn onPipe(Path pipe) throws IOException {
    return new CameraStandIn(pipe.toString(), null);
  }

  private void pump() {
    try {
      if (server == null) {
        serve(FileChannel.open(Path.of(address), StandardOpenOption.WRITE));
      }
      while (true) {
        tick();
        Thread.sleep(1);
      }
    } catch (IOException | InterruptedException closed) {
      disconnect();
    }
  }

  private synchronized void tick() throws IOException {
    SocketChannel next = server == null ? null : server.accept();
    if (next != null) {
      if (address.startsWith("tcp")) {
        next.setOption(StandardSocketOptions.TCP_NODELAY, true);
      }
      serve(next);
    }
    advanceTo(now());
    try {
      if (unplugged) {
        disconnect();
      } else if (reader != null && !stalled) {
        // The first write ends in the middle of a word.
        reader.write(ByteBuffer.wrap(held.toByteArray(), 0, 1));
        reader.write(ByteBuffer.wrap(held.toByteArray(), 1, held.size() - 1));
        held.reset();
      }
    } catch (IOException gone) {
      disconnect();
    }
  }

  private synchronized void serve(WritableByteChannel next) {
    disconnect();
    reader = next;
    held.reset();
    held.writeBytes(HEADER.getBytes(US_ASCII));
    timeHigh = (now() >> 12) - 1;
  }

  private synchronized void disconnect() {
    try (var _ = reader) {
      reader = null;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private long now() {
    return FIRST_MICROS + (System.nanoTime() - born) / 1000;
  }

  private void advanceTo(long micros) {
    if (reader == null) {
      timeHigh = (micros >> 12) - 1;
    }
    while (timeHigh < micros >> 12) {
      words(0x8000 | (int) (++timeHigh & 0xFFF));
    }
    words(0x6000 | (int) (micros & 0xFFF));
  }

  private void words(int... words) {
    for (int word : words) {
      held.write(word);
      held.write(word >> 8);
    }
  }

  /** Sends a trigger in each period that has words, then those words; returns when all are past. */
  synchronized void play(int[]... periods) {
    long start = now() + 1;
    for (int[] period : periods) {
      if (period != null) {
        advanceTo(start);
        words(0xA001);
        advanceTo(start + 20);
        words(0xA000);
        words(period);
      }
      start += PERIOD_MICROS;
    }
    while (now() < start) {
      LockSupport.parkNanos(100_000);
    }
  }

  /** Leaves out two steps of the clock, as when the vendor's software drops a buffer. */
  synchronized void loseBuffer() {
    timeHigh += 2;
    while (now() >> 12 <= timeHigh) {
      LockSupport.parkNanos(100_000);
    }
  }

  /** The words of one ON event. */
  static int[] spike(int x, int y) {
    return new int[] {y, 0x2800 | x};
  }

  @Override
  public List<String> settings() {
    return List.of("address=" + address, "window=200us", "latency=30ms", "timeout=60s");
  }

  @Override
  public synchronized void trigger(Measurement measurement, int frames) {
    play(Collections.nCopies(frames, bright ? spike(3, 4) : new int[0]).toArray(int[][]::new));
  }

  @Override
  public synchronized void illuminate(boolean lit) {
    bright = lit;
  }

  @Override
  public synchronized boolean stall() {
    stalled = true;
    return true;
  }

  @Override
  public synchronized void unplug() {
    unplugged = true;
    disconnect();
  }

  @Override
  public synchronized void restore() {
    stalled = false;
    unplugged = false;
  }

  @Override
  public synchronized int held() {
    return reader == null ? 0 : 1;
  }

  @Override
  public void close() {
    pump.interrupt();
    try (var _ = server) {
      pump.join();
    } catch (IOException | InterruptedException e) {
      throw new AssertionError(e);
    }
  }
}
