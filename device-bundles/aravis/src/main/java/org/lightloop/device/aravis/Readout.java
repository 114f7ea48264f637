package org.lightloop.device.aravis;

import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.stream.Stream;
import org.lightloop.api.BadInputException;
import org.lightloop.api.device.DeviceException;
import org.lightloop.api.device.Size;
import org.lightloop.imaging.Area;
import org.lightloop.imaging.Trigger;

/**
 * What the camera was set to send. It takes regions only in steps, so it sends a window round the
 * area, which is cut out here.
 *
 * @param shift the unused low bits of each pixel
 */
record Readout(PixelFormat format, int bitDepth, int shift, Area area, Span columns, Span rows) {
  /** The lines that the camera sends along one axis. */
  record Span(int first, int length) {
    /** The shortest span that the camera's steps allow round the wanted lines. */
    static Span round(int from, int count, int offsetStep, Connection.Steps lengths) {
      for (int first = from - from % offsetStep; first >= 0; first -= offsetStep) {
        int beyondLeast = Math.max(0, from + count - first - lengths.min());
        int length = lengths.min() + Math.ceilDiv(beyondLeast, lengths.step()) * lengths.step();
        if (first + length <= lengths.max()) {
          return new Span(first, length);
        }
      }
      throw new BadInputException("the camera cannot read the last lines of 'region'");
    }
  }

  /** What another program may have left on, and would make counts other than the light. */
  private static final List<String> LINEAR =
      List.of(
          "ExposureAuto=Off", "GainAuto=Off", "ExposureMode=Timed", "AcquisitionMode=Continuous");

  /** The same, for features that some models lock while they have no effect. */
  private static final List<String> PLAIN =
      List.of(
          "Gamma=1",
          "GammaEnable=false",
          "LUTEnable=false",
          "ReverseX=false",
          "ReverseY=false",
          "BinningHorizontal=1",
          "BinningVertical=1",
          "ChunkModeActive=false",
          "TestImageSelector=Off",
          "TestPattern=Off",
          "CenterX=false",
          "CenterY=false");

  /** Sets the camera up. */
  static Readout configure(Connection camera, AravisSettings settings) {
    reset(camera);
    PixelFormat format = settings.format().orElseGet(() -> deepest(camera));
    requireOffered(camera, "PixelFormat", format.feature);
    camera.set("PixelFormat=" + format.feature);
    int bitDepth = settings.sensorBits().orElse(format.depth);
    if (bitDepth > format.depth) {
      throw new BadInputException("'sensor_bits' is more than " + format.feature + " holds");
    }

    String source = settings.capture().trigger() == Trigger.SOFTWARE ? "Software" : settings.line();
    requireOffered(camera, "TriggerSource", source);
    camera.run(
        "set the trigger", e -> camera.functions().cameraSetTrigger(camera.camera(), source, e));

    camera.set("OffsetX=0");
    camera.set("OffsetY=0");
    Connection.Steps widths = camera.steps("Width");
    Connection.Steps heights = camera.steps("Height");
    Area area = settings.capture().region().on(new Size(heights.max(), widths.max()));
    Span columns =
        Span.round(area.x(), area.size().width(), camera.steps("OffsetX").step(), widths);
    Span rows = Span.round(area.y(), area.size().height(), camera.steps("OffsetY").step(), heights);
    camera.set("Width=" + columns.length);
    camera.set("Height=" + rows.length);
    camera.set("OffsetX=" + columns.first);
    camera.set("OffsetY=" + rows.first);

    settings.features().forEach(camera::set);
    if (camera.number("OffsetX") != columns.first || camera.number("OffsetY") != rows.first) {
      throw new BadInputException("the camera has moved its region; set that by 'region' alone");
    }
    int shift = settings.topBits() ? format.stride() - bitDepth : 0;
    return new Readout(format, bitDepth, shift, area, columns, rows);
  }

  long frameBytes() {
    return Math.ceilDiv((long) columns.length * rows.length * format.stride(), Byte.SIZE);
  }

  /** Copies the area out of a frame. */
  void cut(MemorySegment frame, short[] counts) {
    int width = area.size().width();
    for (int row = 0; row < area.size().height(); row++) {
      int first = (area.y() - rows.first + row) * columns.length + area.x() - columns.first;
      format.unpack(frame, first, counts, row * width, width);
    }
    for (int at = 0; shift > 0 && at < counts.length; at++) {
      counts[at] = (short) (Short.toUnsignedInt(counts[at]) >> shift);
    }
  }

  private static void reset(Connection camera) {
    camera.run(
        "stop the camera", e -> camera.functions().cameraStopAcquisition(camera.camera(), e));
    for (String assignment : Stream.concat(LINEAR.stream(), PLAIN.stream()).toList()) {
      if (camera.has(assignment.substring(0, assignment.indexOf('=')))) {
        try {
          camera.set(assignment);
        } catch (DeviceException e) {
          if (LINEAR.contains(assignment)) {
            throw e;
          }
        }
      }
    }
  }

  private static PixelFormat deepest(Connection camera) {
    return Stream.of(PixelFormat.MONO12, PixelFormat.MONO10)
        .filter(format -> camera.offers("PixelFormat", format.feature))
        .findFirst()
        .orElse(PixelFormat.MONO8);
  }

  private static void requireOffered(Connection camera, String feature, String entry) {
    if (!camera.offers(feature, entry)) {
      throw new BadInputException("this camera has no " + feature + " " + entry);
    }
  }
}
