package org.lightloop.device.aravis;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.net.NetworkInterface;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntBinaryOperator;
import java.util.stream.IntStream;
import org.lightloop.api.device.Measurement;
import org.lightloop.imaging.NativeLibrary;
import org.lightloop.testkit.Eventually;
import org.lightloop.testkit.device.Fixture;

/**
 * Aravis's fake GigE camera on loopback. Its description is changed in three ways: it gains Mono12,
 * its offsets and widths go in steps of 4, and it gains a Line1 that the test can pulse.
 */
final class FakeCamera implements Fixture {
  static final String LIBRARY = "libaravis-0.8.so.0";
  static final int EXPOSURE = 0x120;
  static final int GAIN = 0x110;
  static final int TRIGGER_MODE = 0x300;
  static final int TRIGGER_SOURCE = 0x304;

  private static final int OFFSET_X = 0x130;
  private static final int OFFSET_Y = 0x134;
  private static final int ACQUIRING = 0x124;
  private static final int PULSE = 0x30C;

  /** Longer than a cancelled call may take, and shorter than Aravis's many retries. */
  private static final Duration STUCK = Duration.ofMillis(2300);

  interface Functions {
    MemorySegment arvGvFakeCameraNewFull(String address, String serial, String description);

    MemorySegment arvGvFakeCameraGetFakeCamera(MemorySegment server);

    MemorySegment arvFakeCameraNew(String serial);

    MemorySegment arvFakeCameraGetGenicamXml(MemorySegment camera, MemorySegment bytes);

    void arvFakeCameraSetFillPattern(
        MemorySegment camera, MemorySegment function, MemorySegment data);

    void arvFakeCameraSetTriggerFrequency(MemorySegment camera, double hertz);

    int arvFakeCameraReadRegister(MemorySegment camera, int address, MemorySegment value);

    int arvFakeCameraWriteRegister(MemorySegment camera, int address, int value);

    int arvFakeCameraGetControlChannelPrivilege(MemorySegment camera);

    int arvBufferGetImageWidth(MemorySegment buffer);

    int arvBufferGetImageHeight(MemorySegment buffer);

    MemorySegment arvBufferGetData(MemorySegment buffer, MemorySegment bytes);

    void gObjectUnref(MemorySegment object);
  }

  private final Functions arv =
      NativeLibrary.bind(Functions.class, NativeLibrary::snakeCase, LIBRARY, "");
  private final Arena arena = Arena.ofShared();
  private final MemorySegment out = arena.allocate(ValueLayout.JAVA_LONG);
  private final ExecutorService line = Executors.newSingleThreadExecutor();
  private final AtomicInteger generation = new AtomicInteger();
  private final Path description;
  private final boolean ownPattern;
  private volatile IntBinaryOperator scene = (_, _) -> 0;
  private volatile Runnable beforeFrame = () -> {};
  private volatile boolean stalled;
  private volatile int offsetX;
  private volatile int offsetY;
  private volatile MemorySegment server = MemorySegment.NULL;
  private MemorySegment camera = MemorySegment.NULL;

  /** With {@code ownPattern} it sends Aravis's moving ramp, and otherwise the scene. */
  FakeCamera(boolean ownPattern) throws IOException {
    assertEquals(
        List.of("lo"),
        NetworkInterface.networkInterfaces().map(NetworkInterface::getName).toList(),
        "the fake camera runs only in a network namespace of its own");
    this.ownPattern = ownPattern;
    description = Files.writeString(Files.createTempFile("fake-camera", ".xml"), describe());
    restore();
    line.execute(() -> {});
  }

  /** The count at each column and row of the sensor. */
  void light(IntBinaryOperator countAt) {
    scene = countAt;
  }

  void beforeEachFrame(Runnable action) {
    beforeFrame = action;
  }

  synchronized int register(int address) {
    if (camera.address() == 0) {
      return 0;
    }
    arv.arvFakeCameraReadRegister(camera, address, out);
    return out.get(ValueLayout.JAVA_INT, 0);
  }

  /** One edge on Line1. Returns when the camera has taken it, or no longer waits for one. */
  void pulse() {
    pulse(generation.get());
  }

  /** Makes it leave out this share of its stream's packets. */
  void losePackets(double share) {
    try {
      Linker.nativeLinker()
          .downcallHandle(
              SymbolLookup.libraryLookup(LIBRARY, Arena.global()).findOrThrow("g_object_set"),
              FunctionDescriptor.ofVoid(
                  ValueLayout.ADDRESS,
                  ValueLayout.ADDRESS,
                  ValueLayout.JAVA_DOUBLE,
                  ValueLayout.ADDRESS),
              Linker.Option.firstVariadicArg(2))
          .invoke(server, arena.allocateFrom("gvsp-lost-ratio"), share, MemorySegment.NULL);
    } catch (Throwable e) {
      throw new AssertionError(e);
    }
  }

  @Override
  public List<String> settings() {
    return List.of(
        "address=127.0.0.1",
        "region.width=16",
        "region.height=8",
        "exposure=1ms",
        "transfer.timeout=1min",
        "transfer.surplus_wait=0ms");
  }

  /** Its one thread sticks at the next frame, then answers commands again but sends no frame. */
  @Override
  public boolean stall() {
    stalled = true;
    return true;
  }

  @Override
  public synchronized void unplug() {
    if (server.address() != 0) {
      generation.incrementAndGet();
      losePackets(1);
      stalled = false;
      arv.gObjectUnref(server);
      server = MemorySegment.NULL;
      camera = MemorySegment.NULL;
    }
  }

  @Override
  public synchronized void restore() {
    stalled = false;
    if (server.address() == 0) {
      server = arv.arvGvFakeCameraNewFull("127.0.0.1", "GV01", description.toString());
      camera = arv.arvGvFakeCameraGetFakeCamera(server);
      arv.arvFakeCameraSetTriggerFrequency(camera, 500);
      if (!ownPattern) {
        arv.arvFakeCameraSetFillPattern(camera, filler(), MemorySegment.NULL);
      }
    }
    losePackets(0);
  }

  @Override
  public void illuminate(boolean bright) {
    // The fake takes an edge some time after it came, so those of an earlier scene are withdrawn.
    synchronized (this) {
      generation.incrementAndGet();
      write(PULSE, 0);
    }
    light((_, _) -> bright ? 3000 : 100);
  }

  @Override
  public synchronized void trigger(Measurement measurement, int frames) {
    int current = generation.incrementAndGet();
    write(PULSE, 0);
    line.execute(() -> IntStream.range(0, frames).forEach(_ -> pulse(current)));
  }

  @Override
  public synchronized int held() {
    return camera.address() == 0 || arv.arvFakeCameraGetControlChannelPrivilege(camera) == 0
        ? 0
        : 1;
  }

  @Override
  public void close() {
    unplug();
    line.close();
    arena.close();
    assertTrue(description.toFile().delete());
  }

  private void pulse(int current) {
    synchronized (this) {
      if (generation.get() != current) {
        return;
      }
      offsetX = register(OFFSET_X);
      offsetY = register(OFFSET_Y);
      write(PULSE, 1);
    }
    Eventually.holds("the camera takes the edge", () -> isTaken(current));
  }

  private synchronized boolean isTaken(int current) {
    if (generation.get() == current && register(ACQUIRING) == 0) {
      write(PULSE, 0);
    }
    return generation.get() != current || register(PULSE) == 0;
  }

  private synchronized void write(int address, int value) {
    if (camera.address() != 0) {
      arv.arvFakeCameraWriteRegister(camera, address, value);
    }
  }

  private String describe() {
    MemorySegment plain = arv.arvFakeCameraNew("GV01");
    MemorySegment text = arv.arvFakeCameraGetGenicamXml(plain, out);
    byte[] bytes =
        text.reinterpret(out.get(ValueLayout.JAVA_LONG, 0)).toArray(ValueLayout.JAVA_BYTE);
    arv.gObjectUnref(plain);
    String entry = "<EnumEntry Name=\"%s\"><Value>%s</Value></EnumEntry>$0";
    // The fake acts on no line, so Line1 is a second name for its software trigger's register.
    return new String(bytes, StandardCharsets.UTF_8)
        .replaceFirst("<EnumEntry Name=\"Line0\"", entry.formatted("Line1", 1))
        .replaceFirst("<EnumEntry Name=\"Mono16\"", entry.formatted("Mono12", 0x01100005))
        .replaceAll("(<pMax>SensorWidth</pMax>\\s*<Inc>)1", "$14")
        .replaceFirst("(WidthRegister</pValue>\\s*<Min>)1", "$14");
  }

  private MemorySegment filler() {
    try {
      MethodType type =
          MethodType.methodType(
              void.class,
              MemorySegment.class,
              MemorySegment.class,
              int.class,
              int.class,
              int.class);
      return Linker.nativeLinker()
          .upcallStub(
              MethodHandles.lookup().bind(this, "fill", type),
              FunctionDescriptor.ofVoid(
                  ValueLayout.ADDRESS,
                  ValueLayout.ADDRESS,
                  ValueLayout.JAVA_INT,
                  ValueLayout.JAVA_INT,
                  ValueLayout.JAVA_INT),
              arena);
    } catch (ReflectiveOperationException e) {
      throw new AssertionError(e);
    }
  }

  /** Called by the camera's thread for each frame. */
  void fill(MemorySegment buffer, MemorySegment data, int exposure, int gain, int format) {
    beforeFrame.run();
    int width = arv.arvBufferGetImageWidth(buffer);
    int pixels = width * arv.arvBufferGetImageHeight(buffer);
    int bytes = (format >> 16 & 0xFF) / Byte.SIZE;
    MemorySegment frame =
        arv.arvBufferGetData(buffer, MemorySegment.NULL).reinterpret((long) pixels * bytes);
    for (int at = 0; at < pixels * bytes; at++) {
      int count = scene.applyAsInt(offsetX + at / bytes % width, offsetY + at / bytes / width);
      frame.set(ValueLayout.JAVA_BYTE, at, (byte) (count >> at % bytes * Byte.SIZE));
    }
    if (stalled) {
      long end = System.nanoTime() + STUCK.toNanos();
      while (stalled && end - System.nanoTime() > 0) {
        LockSupport.parkNanos(1_000_000);
      }
      if (stalled) {
        losePackets(1);
      }
    }
  }
}
