package org.lightloop.device.pvcam;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.lightloop.api.BadInputException;
import org.lightloop.api.device.DeviceException;
import org.lightloop.api.device.Identity;
import org.lightloop.api.device.Size;
import org.lightloop.imaging.Area;
import org.lightloop.imaging.FrameSource;
import org.lightloop.imaging.Trigger;
import org.lightloop.imaging.UnitThread;

/** Takes frames into a ring that is never overwritten, and checks that their numbers follow on. */
final class PvcamSource implements FrameSource {
  private static final double[] SECONDS_OF_UNIT = {1e-3, 1e-6, 1};

  private final PvcamSettings settings;
  private final Session session;
  private final Arena arena = Arena.ofConfined();
  private final MemorySegment out = arena.allocate(3 * Long.BYTES, Long.BYTES);
  private final MemorySegment info = arena.allocate(Pvcam.INFO_BYTES, Long.BYTES);
  private final Semaphore arrived = new Semaphore(0);
  private final OpenCamera camera;
  private final short handle;
  private final String serial;
  private final Area area;
  private final int bitDepth;
  private final double unitSeconds;
  private final MemorySegment region;
  private final long frameBytes;
  private final MemorySegment ring;
  private int exposureUnits = 1;
  private int framesTaken;

  PvcamSource(PvcamSettings settings) {
    this.settings = settings;
    Deque<Runnable> undo = new ArrayDeque<>(List.of(arena::close));
    try {
      session = new Session(settings.libraryName());
      undo.push(session::close);
      camera = new OpenCamera(session, settings.camera(), arena);
      undo.push(camera::close);
      handle = camera.handle();
      configure();
      serial = camera.has(Pvcam.SERIAL) ? camera.text(Pvcam.SERIAL) : camera.name();
      bitDepth = camera.number(Pvcam.BIT_DEPTH);
      unitSeconds = SECONDS_OF_UNIT[camera.number(Pvcam.EXPOSURE_UNIT)];
      area =
          settings
              .capture()
              .region()
              .on(new Size(camera.number(Pvcam.HEIGHT), camera.number(Pvcam.WIDTH)));
      region = regionOf(area);
      frameBytes = setUp();
      long pixels = area.size().pixels();
      if (frameBytes != 2 * pixels && (bitDepth > 8 || frameBytes != pixels)) {
        throw new DeviceException("frames of " + pixels + " pixels have " + frameBytes + " bytes");
      }
      ring =
          arena.allocate(
              frameBytes
                  * Math.min(
                      settings.capture().transfer().buffers(), Integer.MAX_VALUE / frameBytes),
              4096);
      MemorySegment callback = counter();
      session.call(
          "register for frames",
          pl ->
              pl.camRegisterCallbackEx3(handle, Pvcam.END_OF_FRAME, callback, MemorySegment.NULL));
    } catch (RuntimeException e) {
      // A library that stayed started would never list a camera that is plugged in again.
      for (Runnable step : undo) {
        try {
          step.run();
        } catch (DeviceException also) {
          e.addSuppressed(also);
        }
      }
      throw e;
    }
  }

  @Override
  public Identity identity() {
    return new Identity("Teledyne PVCAM camera", serial, false);
  }

  @Override
  public List<?> response() {
    return List.of(settings.port(), settings.speed(), settings.gain());
  }

  @Override
  public Area area() {
    return area;
  }

  @Override
  public int bitDepth() {
    return bitDepth;
  }

  @Override
  public void setExposure(double seconds) {
    long units = Math.round(seconds / unitSeconds);
    double error = Math.abs(units * unitSeconds - seconds);
    if (units < 1 || units >> Integer.SIZE != 0 || error > Math.max(1e-6, seconds / 1000)) {
      throw new BadInputException(
          "it cannot expose for " + seconds + " s, as it counts in steps of " + unitSeconds + " s");
    }
    exposureUnits = (int) units;
  }

  @Override
  public void start() {
    if (setUp() != frameBytes) {
      throw new DeviceException("the size of the camera's frames has changed");
    }
    arrived.drainPermits();
    framesTaken = 0;
    session.call("start taking frames", pl -> pl.expStartCont(handle, ring, (int) ring.byteSize()));
  }

  @Override
  public void trigger() {
    session.call("trigger", pl -> pl.expTrigger(handle, out.fill((byte) 0), 0));
  }

  @Override
  public boolean next(short[] counts, Duration wait) {
    try {
      if (!arrived.tryAcquire(wait.toNanos(), TimeUnit.NANOSECONDS)) {
        return false;
      }
    } catch (InterruptedException e) {
      throw UnitThread.cancelled(e);
    }
    session.call("fetch a frame", pl -> pl.expGetOldestFrameEx(handle, out, info));
    int number = info.get(ValueLayout.JAVA_INT, Pvcam.FRAME_NUMBER_OFFSET);
    if (number != ++framesTaken) {
      throw new DeviceException("frame " + number + " came in place of frame " + framesTaken);
    }
    MemorySegment frame = out.get(ValueLayout.ADDRESS, 0).reinterpret(frameBytes);
    if (frameBytes == counts.length) {
      for (int at = 0; at < counts.length; at++) {
        counts[at] = (short) Byte.toUnsignedInt(frame.get(ValueLayout.JAVA_BYTE, at));
      }
    } else {
      MemorySegment.copy(frame, ValueLayout.JAVA_SHORT_UNALIGNED, 0, counts, 0, counts.length);
    }
    session.call("release a frame", pl -> pl.expUnlockOldestFrame(handle));
    return true;
  }

  @Override
  public void confirm() {
    session.call(
        "reach the camera",
        pl -> pl.expCheckContStatus(handle, out, out.asSlice(8), out.asSlice(16)));
    if (out.get(ValueLayout.JAVA_SHORT, 0) == Pvcam.FAILED) {
      throw new DeviceException("the readout failed; 'transfer.buffers' may be too few");
    }
  }

  @Override
  public void stop() {
    session.call("stop taking frames", pl -> pl.expAbort(handle, Pvcam.HALT));
  }

  @Override
  public void close() {
    try {
      camera.close();
      // A camera that would not close may still write to the ring and call back, so they stay.
      arena.close();
    } finally {
      session.close();
    }
  }

  /** Each of the first three resets the next. */
  private void configure() {
    camera.set("'port'", Pvcam.PORT, settings.port());
    camera.set("'speed'", Pvcam.SPEED, settings.speed());
    camera.set("'gain'", Pvcam.GAIN, settings.gain());
    if (camera.has(Pvcam.METADATA)) {
      camera.set("metadata", Pvcam.METADATA, 0);
    }
    try {
      camera.set("the exposure's unit", Pvcam.EXPOSURE_UNIT, Pvcam.MICROSECONDS);
    } catch (DeviceException _) {
      // Older cameras count only milliseconds. The unit is read back either way.
    }
  }

  private MemorySegment regionOf(Area used) {
    int right = used.x() + used.size().width() - 1;
    int bottom = used.y() + used.size().height() - 1;
    return arena.allocateFrom(
        ValueLayout.JAVA_CHAR,
        new char[] {(char) used.x(), (char) right, 1, (char) used.y(), (char) bottom, 1});
  }

  /** Returns the bytes of a frame. */
  private long setUp() {
    boolean hardware = settings.capture().trigger() == Trigger.HARDWARE;
    int trigger = hardware ? Pvcam.FRAME_FOR_EACH_EDGE : Pvcam.FRAME_FOR_EACH_COMMAND;
    short mode = (short) (trigger | settings.exposeOut().ordinal());
    session.call(
        "set up the exposure",
        pl ->
            pl.expSetupCont(
                handle, (short) 1, region, mode, exposureUnits, out, Pvcam.NEVER_OVERWRITE));
    return Integer.toUnsignedLong(out.get(ValueLayout.JAVA_INT, 0));
  }

  /** A callback that counts frames. It runs only the JDK's code, so it cannot throw into C. */
  private MemorySegment counter() {
    try {
      MethodHandle release =
          MethodHandles.publicLookup().bind(arrived, "release", MethodType.methodType(void.class));
      return Linker.nativeLinker()
          .upcallStub(
              MethodHandles.dropArguments(release, 0, MemorySegment.class, MemorySegment.class),
              FunctionDescriptor.ofVoid(ValueLayout.ADDRESS, ValueLayout.ADDRESS),
              arena);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }
}
