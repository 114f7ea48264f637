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
import java.lang.invoke.MethodHandles;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;

/**
 * The C library's open, ioctl and close as native functions, with a chip's registers behind them.
 */
final class SpidevStandIn implements SymbolLookup, AutoCloseable {
  /** Every word that changes the chip. */
  final List<Integer> written = Collections.synchronizedList(new ArrayList<>());

  final AtomicInteger descriptors = new AtomicInteger();
  volatile boolean unplugged;

  /** What the data line reads as when no chip drives it; null while one does. */
  volatile Integer floating;

  private final boolean ad5370;
  private final Arena arena = Arena.ofShared();
  private final Map<String, MemorySegment> functions = new HashMap<>();
  private final int[][] registers = new int[4][64];
  private int mode;
  private int answer;

  SpidevStandIn(boolean ad5370) {
    this.ad5370 = ad5370;
    reset();
    export("open", FunctionDescriptor.of(JAVA_INT, ADDRESS, JAVA_INT));
    export("ioctl", FunctionDescriptor.of(JAVA_INT, JAVA_INT, JAVA_LONG, ADDRESS));
    export("close", FunctionDescriptor.of(JAVA_INT, JAVA_INT));
  }

  synchronized void reset() {
    Arrays.fill(registers[3], ad5370 ? 0x5554 : 0);
    Arrays.fill(registers[2], ad5370 ? 0x8000 : 0x2000);
    Arrays.fill(registers[1], ad5370 ? 0xFFFF : 0x3FFE);
    Arrays.fill(registers[0], 2, 4, 0x1555);
  }

  /** With a reference of 3 V for the AD5370, and 2.5 V for the AD5380. */
  synchronized double[] volts() {
    return IntStream.range(0, 40)
        .mapToDouble(
            n -> {
              if (!ad5370) {
                return 5.0 * registers[3][n] / 16384;
              }
              double code =
                  registers[3][n + 8] * (registers[1][n + 8] + 1.0) / 65536
                      + registers[2][n + 8]
                      - 32768;
              return 12 * (code - 4 * registers[0][n < 8 ? 2 : 3]) / 65536;
            })
        .toArray();
  }

  @Override
  public Optional<MemorySegment> find(String name) {
    return Optional.ofNullable(functions.get(name));
  }

  @Override
  public void close() {
    arena.close();
  }

  int open(MemorySegment path, int flags) {
    boolean found =
        path.reinterpret(4096).getString(0).equals("/dev/spidev0.0") && (flags & 3) == 2;
    return found && !unplugged ? 100 + descriptors.incrementAndGet() : -1;
  }

  int close(int descriptor) {
    descriptors.decrementAndGet();
    return 0;
  }

  synchronized int ioctl(int descriptor, long request, MemorySegment pointer) {
    MemorySegment argument = pointer.reinterpret(request >> 16 & 0x3fff);
    if (unplugged) {
      return -1;
    } else if (request == 0x40016B01) {
      mode = argument.get(JAVA_BYTE, 0);
      return 0;
    } else if (request != 0x40206B00) {
      return request == 0x40016B03 || request == 0x40046B04 ? 0 : -1;
    } else if (mode != 1 || argument.get(JAVA_INT, 16) != 3 || argument.get(JAVA_BYTE, 27) != 0) {
      return -1;
    }
    int reply = floating == null ? answer : floating;
    argument
        .get(ADDRESS, 8)
        .reinterpret(3)
        .asByteBuffer()
        .put((byte) (reply >> 16))
        .putShort((short) reply);
    ByteBuffer sent = argument.get(ADDRESS, 0).reinterpret(3).asByteBuffer();
    take((sent.get() & 0xff) << 16 | sent.getShort() & 0xffff);
    return 3;
  }

  private void take(int word) {
    int address = word >> 16 & 0x3f;
    int register = ad5370 ? word >> 22 : word >> 14 & 3;
    int data = word & (ad5370 ? 0xffff : 0x3fff);
    answer = 0;
    if (ad5370 && register == 0 && address == 5) {
      answer = registers[new int[] {3, 3, 2, 1, 0, 0, 0, 0}[data >> 13]][data >> 7 & 0x3f];
    } else if (word != 0 || !ad5370) {
      written.add(word);
      boolean all = ad5370 && register > 0 && address == 0;
      Arrays.fill(registers[register], all ? 8 : address, all ? 48 : address + 1, data);
    }
  }

  private void export(String name, FunctionDescriptor signature) {
    try {
      var method = MethodHandles.lookup().bind(this, name, signature.toMethodType());
      functions.put(name, Linker.nativeLinker().upcallStub(method, signature, arena));
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }
}
