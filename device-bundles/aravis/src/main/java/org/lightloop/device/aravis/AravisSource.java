package org.lightloop.device.aravis;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.lightloop.api.BadInputException;
import org.lightloop.api.device.DeviceException;
import org.lightloop.api.device.Identity;
import org.lightloop.imaging.Area;
import org.lightloop.imaging.FrameSource;

/**
 * Takes each sequence through a stream of its own, so that nothing of an earlier one is queued, and
 * checks every frame's status, shape and id.
 */
final class AravisSource implements FrameSource {
  private static final List<String> STATUSES =
      List.of(
          "good",
          "cleared",
          "timed out",
          "missing packets",
          "in the wrong order",
          "of the wrong size",
          "incomplete",
          "aborted");

  /** GigE's short ids go from here to 1. */
  private static final long LAST_SHORT_ID = 0xFFFF;

  private final Connection connection;
  private final Aravis arv;
  private final MemorySegment camera;
  private final Identity identity;
  private final List<?> response;
  private final Readout readout;
  private final Arena arena = Arena.ofConfined();
  private final MemorySegment out;
  private final List<MemorySegment> memory;
  private MemorySegment stream = MemorySegment.NULL;
  private long lastId;
  private boolean silent;

  AravisSource(AravisSettings settings) {
    connection = new Connection(settings);
    arv = connection.functions();
    camera = connection.camera();
    try {
      String model = connection.text("DeviceVendorName") + " " + connection.text("DeviceModelName");
      String serial =
          connection.text(connection.has("DeviceSerialNumber") ? "DeviceSerialNumber" : "DeviceID");
      identity = new Identity(model, serial, false);
      readout = Readout.configure(connection, settings);
      // A camera keeps the gain that another program, or its automatic gain, left it with.
      response =
          List.of(
              readout.format(),
              readout.bitDepth(),
              readout.shift(),
              settings.features(),
              connection.gain());
      long payload =
          Integer.toUnsignedLong(
              connection.get("read the frame's size", e -> arv.cameraGetPayload(camera, e)));
      out = arena.allocate(2 * Long.BYTES, Long.BYTES);
      memory =
          Stream.generate(() -> arena.allocate(payload, Long.BYTES))
              .limit(settings.capture().transfer().buffers())
              .toList();
    } catch (RuntimeException e) {
      close();
      throw e;
    }
  }

  @Override
  public Identity identity() {
    return identity;
  }

  @Override
  public List<?> response() {
    return response;
  }

  @Override
  public Area area() {
    return readout.area();
  }

  @Override
  public int bitDepth() {
    return readout.bitDepth();
  }

  @Override
  public void setExposure(double seconds) {
    connection.run(
        "read the exposure's range",
        e -> arv.cameraGetExposureTimeBounds(camera, out, out.asSlice(Double.BYTES), e));
    double least = out.getAtIndex(ValueLayout.JAVA_DOUBLE, 0);
    double most = out.getAtIndex(ValueLayout.JAVA_DOUBLE, 1);
    double micros = Math.rint(seconds * 1e9) / 1e3;
    if (!(micros >= least && micros <= most)) {
      throw new BadInputException(
          "it exposes for " + least + " to " + most + " us, not for " + micros + " us");
    }
    connection.run("set the exposure", e -> arv.cameraSetExposureTime(camera, micros, e));
  }

  @Override
  public void start() {
    lastId = -1;
    silent = true;
    stream =
        connection.get(
            "open a stream",
            e -> arv.cameraCreateStream(camera, MemorySegment.NULL, MemorySegment.NULL, e));
    for (MemorySegment each : memory) {
      arv.streamPushBuffer(stream, arv.bufferNew(each.byteSize(), each));
    }
    connection.run("start the camera", e -> arv.cameraStartAcquisition(camera, e));
    silent = false;
  }

  @Override
  public void trigger() {
    connection.run("trigger the camera", e -> arv.cameraSoftwareTrigger(camera, e));
  }

  @Override
  public boolean next(short[] counts, Duration wait) {
    MemorySegment buffer = arv.streamTimeoutPopBuffer(stream, wait.toNanos() / 1000);
    if (buffer.address() == 0) {
      return false;
    }
    try {
      requireSound(buffer);
      MemorySegment data = arv.bufferGetData(buffer, out);
      long bytes = out.get(ValueLayout.JAVA_LONG, 0);
      if (bytes < readout.frameBytes()) {
        throw new DeviceException(
            "a frame has " + bytes + " of " + readout.frameBytes() + " bytes");
      }
      readout.cut(data.reinterpret(bytes), counts);
      return true;
    } finally {
      arv.streamPushBuffer(stream, buffer);
    }
  }

  @Override
  public void confirm() {
    silent = true;
    connection.number("Width");
    silent = false;
  }

  @Override
  public void stop() {
    if (stream.address() == 0) {
      return;
    }
    try {
      // Each command to a camera that is gone takes seconds to fail.
      if (!silent) {
        connection.run("stop the camera", e -> arv.cameraStopAcquisition(camera, e));
      }
    } finally {
      connection.release(stream);
      stream = MemorySegment.NULL;
    }
  }

  @Override
  public void close() {
    try (arena) {
      connection.close();
    }
  }

  /** The status comes first, as a failed buffer has no picture to ask about. */
  private void requireSound(MemorySegment buffer) {
    int status = arv.bufferGetStatus(buffer);
    if (status != 0) {
      String reason = status > 0 && status < STATUSES.size() ? STATUSES.get(status) : "unreadable";
      throw new DeviceException("a frame was lost: it came " + reason);
    }
    long id = arv.bufferGetFrameId(buffer);
    if (lastId >= 0 && id != lastId + 1 && !(lastId == LAST_SHORT_ID && id == 1)) {
      throw new DeviceException("a frame was lost: " + id + " came after " + lastId);
    }
    lastId = id;
    if (arv.bufferGetImageWidth(buffer) != readout.columns().length()
        || arv.bufferGetImageHeight(buffer) != readout.rows().length()
        || arv.bufferGetImagePixelFormat(buffer) != readout.format().code) {
      throw new DeviceException("a frame has another size or format than was set");
    }
  }
}
