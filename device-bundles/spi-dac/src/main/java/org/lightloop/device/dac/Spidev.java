package org.lightloop.device.dac;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;
import java.nio.file.Path;
import org.lightloop.api.device.DeviceException;

/** One chip select of Linux's spidev, which exchanges words of 24 bits. */
final class Spidev implements AutoCloseable {
  private static final long SET_MODE = 0x40016B01;
  private static final long SET_WORD_SIZE = 0x40016B03;
  private static final long SET_SPEED = 0x40046B04;
  private static final long ONE_TRANSFER = 0x40206B00;
  private static final int READ_WRITE_CLOSE_ON_EXEC = 0x80002;
  private static final int WORD_BYTES = 3;

  private static final Linker.Option KEEP_ERRNO = Linker.Option.captureCallState("errno");
  private static final MethodHandle OPEN =
      Linker.nativeLinker()
          .downcallHandle(
              FunctionDescriptor.of(JAVA_INT, ADDRESS, JAVA_INT),
              KEEP_ERRNO,
              Linker.Option.firstVariadicArg(2));
  private static final MethodHandle IOCTL =
      Linker.nativeLinker()
          .downcallHandle(
              FunctionDescriptor.of(JAVA_INT, JAVA_INT, JAVA_LONG, ADDRESS),
              KEEP_ERRNO,
              Linker.Option.firstVariadicArg(2));
  private static final MethodHandle CLOSE =
      Linker.nativeLinker().downcallHandle(FunctionDescriptor.of(JAVA_INT, JAVA_INT));

  /** Devices may share a chip, and any word between a question and its answer takes the answer. */
  private static final Object TURN = new Object();

  private final Path node;
  private final MemorySegment ioctl;
  private final MemorySegment close;
  private final Arena arena;
  private final MemorySegment errno;
  private final MemorySegment sent;
  private final MemorySegment received;
  private final MemorySegment transfer;
  private final int descriptor;

  Spidev(SymbolLookup libc, Wiring wiring) {
    node = wiring.device();
    ioctl = libc.find("ioctl").orElseThrow(() -> new DeviceException("spidev needs Linux"));
    close = libc.findOrThrow("close");
    arena = Arena.ofAuto();
    errno = arena.allocate(Linker.Option.captureStateLayout());
    sent = arena.allocate(WORD_BYTES);
    received = arena.allocate(WORD_BYTES);
    // struct spi_ioc_transfer. Chip select rises after each, as the chips require.
    transfer = arena.allocate(32, Long.BYTES);
    transfer.set(JAVA_LONG, 0, sent.address());
    transfer.set(JAVA_LONG, 8, received.address());
    transfer.set(JAVA_INT, 16, WORD_BYTES);
    transfer.set(JAVA_INT, 20, wiring.hertz());
    descriptor = open(libc.findOrThrow("open"));
    try {
      if (descriptor < 0) {
        throw failure("cannot open ");
      }
      control(SET_MODE, arena.allocateFrom(JAVA_BYTE, (byte) wiring.mode()));
      control(SET_WORD_SIZE, arena.allocateFrom(JAVA_BYTE, (byte) Byte.SIZE));
      control(SET_SPEED, arena.allocateFrom(JAVA_INT, wiring.hertz()));
    } catch (RuntimeException e) {
      close();
      throw e;
    }
  }

  void send(int word) {
    synchronized (TURN) {
      exchange(word);
    }
  }

  /** Sends a question, and fetches its answer with a word that does nothing. */
  int ask(int question, int idle) {
    synchronized (TURN) {
      exchange(question);
      return exchange(idle);
    }
  }

  /** Sends a word, top bit first, and returns the one that came in meanwhile. */
  private int exchange(int word) {
    for (int i = 0; i < WORD_BYTES; i++) {
      sent.set(JAVA_BYTE, i, (byte) (word >> Byte.SIZE * (WORD_BYTES - 1 - i)));
    }
    if (control(ONE_TRANSFER, transfer) != WORD_BYTES) {
      throw new DeviceException(node + " sent only part of a word");
    }
    int answer = 0;
    for (int i = 0; i < WORD_BYTES; i++) {
      answer = answer << Byte.SIZE | Byte.toUnsignedInt(received.get(JAVA_BYTE, i));
    }
    return answer;
  }

  @Override
  public void close() {
    try {
      if (descriptor >= 0) {
        int _ = (int) CLOSE.invokeExact(close, descriptor);
      }
    } catch (Throwable e) {
      throw new DeviceException("cannot close " + node, e);
    }
  }

  private int open(MemorySegment function) {
    try {
      return (int)
          OPEN.invokeExact(
              function, errno, arena.allocateFrom(node.toString()), READ_WRITE_CLOSE_ON_EXEC);
    } catch (Throwable e) {
      throw new DeviceException("cannot open " + node, e);
    }
  }

  private int control(long request, MemorySegment argument) {
    int result;
    try {
      result = (int) IOCTL.invokeExact(ioctl, errno, descriptor, request, argument);
    } catch (Throwable e) {
      throw new DeviceException("cannot use " + node, e);
    }
    if (result < 0) {
      throw failure("cannot use ");
    }
    return result;
  }

  private DeviceException failure(String what) {
    int code = errno.get(JAVA_INT, 0);
    String reason =
        switch (code) {
          case 2 -> "there is no such device; enable SPI and the kernel module spidev";
          case 13 -> "permission denied; this user may need the group spi";
          case 25 -> "it is not an SPI device";
          default -> "system error " + code;
        };
    return new DeviceException(what + node + ": " + reason);
  }
}
