package org.lightloop.imaging;

import java.util.List;
import java.util.concurrent.Future;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.lightloop.api.BadInputException;
import org.lightloop.api.device.Camera;
import org.lightloop.api.device.CameraFrame;
import org.lightloop.api.device.Device;
import org.lightloop.api.device.DeviceException;
import org.lightloop.api.device.Identity;
import org.lightloop.api.device.Measurement;
import org.lightloop.api.device.Size;

/** A {@link Camera} on any {@link FrameSource}. Its size is that of its {@link Grid}. */
public final class TriggeredCamera implements Device, Camera {
  private record Armed(
      Measurement measurement, Sequence sequence, Future<List<CameraFrame>> frames) {}

  private final UnitThread<FrameSource> thread;
  private final Capture settings;
  private final Identity identity;
  private final Tiles tiles;
  private final short[] counts;
  private double exposure = Double.NaN;
  private int binning = 1;
  private @Nullable Armed armed;

  /**
   * Opens the camera.
   *
   * @param unit tells it from others of its kind
   */
  public TriggeredCamera(String unit, Supplier<FrameSource> connect, Capture settings) {
    this.settings = settings;
    thread = new UnitThread<>(unit, connect);
    try {
      Area area = thread.fact(FrameSource::area);
      tiles = new Tiles(area, thread.fact(FrameSource::bitDepth), settings.grid());
      counts = new short[area.size().pixels()];
      identity =
          thread.fact(
              source -> source.identity().withSettings(area, settings.grid(), source.response()));
      setExposure(settings.exposure().toNanos() / 1e9);
    } catch (RuntimeException e) {
      thread.close();
      throw e;
    }
  }

  @Override
  public Identity identity() {
    return identity;
  }

  @Override
  public Size size() {
    return tiles.size();
  }

  @Override
  public void setExposure(double seconds) {
    if (seconds != exposure) {
      disarm();
      exposure = Double.NaN;
      thread.run(source -> source.setExposure(seconds));
      exposure = seconds;
    }
  }

  @Override
  public void setBinning(int side) {
    if (side < 1 || size().width() % side != 0 || size().height() % side != 0) {
      throw new BadInputException(size() + " pixels cannot be binned by " + side);
    }
    binning = side;
  }

  @Override
  public void arm(Measurement measurement, int frames) {
    disarm();
    if (Double.isNaN(exposure)) {
      throw new DeviceException("the camera's exposure could not be set");
    }
    int side = binning;
    Sequence sequence =
        new Sequence(
            frames,
            settings.trigger(),
            settings.transfer(),
            exposure,
            region -> tiles.frame(region, side));
    armed =
        new Armed(measurement, sequence, thread.start(source -> sequence.gather(source, counts)));
    thread.await(sequence.armed());
  }

  @Override
  public List<CameraFrame> readFrames(Measurement measurement) {
    Armed waiting = armed;
    if (waiting == null || !waiting.measurement.equals(measurement)) {
      throw new DeviceException("the camera is not armed for measurement " + measurement.id());
    }
    armed = null;
    waiting.sequence.ask();
    return thread.await(waiting.frames);
  }

  @Override
  public void close() {
    disarm();
    thread.close();
  }

  private void disarm() {
    if (armed != null) {
      armed.frames.cancel(true);
      armed = null;
    }
  }
}
