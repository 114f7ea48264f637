package org.lightloop.testkit.device;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.foreign.Arena;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import org.lightloop.api.device.Camera;
import org.lightloop.api.device.CameraFrame;
import org.lightloop.api.device.Device;
import org.lightloop.api.device.DeviceException;
import org.lightloop.api.device.Driver;
import org.lightloop.api.device.DriverContext;
import org.lightloop.api.device.GreyDisplay;
import org.lightloop.api.device.GreyFrame;
import org.lightloop.api.device.Identity;
import org.lightloop.api.device.LightSource;
import org.lightloop.api.device.Measurement;
import org.lightloop.api.device.OpticalTable;
import org.lightloop.api.device.Size;
import org.lightloop.api.settings.Setting;

/** A lamp with a built-in camera and display, which has the one flaw that its settings name. */
public final class FlawedDriver implements Driver<FlawedDriver.Settings> {
  /** The system property under which the driver leaves what it leaks, for the test to release. */
  static final String LEAKS = "flawed.leaks";

  private static final Size PIXEL = new Size(1, 1);

  /** Faults that real drivers have had. */
  public enum Flaw {
    NONE,
    CHANGES_IDENTITY,
    IGNORES_INTERRUPTS,
    OPENS_UNINTERRUPTIBLY,
    HIDES_UNPLUGGING,
    THROWS_THE_WRONG_KIND,
    OPENS_SWITCHED_ON,
    STAYS_ON,
    ASSUMES_IT_STARTS_OFF,
    SHOWS_THE_PICTURE_BEFORE,
    KEEPS_UNREAD_FRAMES,
    LEAKS_A_THREAD,
    LEAKS_A_FILE,
    LEAKS_MEMORY,
    STAYS_REGISTERED
  }

  /** Which flaw the device has. */
  public record Settings(@Setting(doc = "The flaw.") Flaw flaw) {}

  @Override
  public String name() {
    return "flawed";
  }

  @Override
  public Class<Settings> settingsType() {
    return Settings.class;
  }

  @Override
  public Device open(Settings settings, DriverContext context) {
    OpticalTable table = context.table();
    switch (settings.flaw()) {
      case OPENS_UNINTERRUPTIBLY -> CompletableFuture.runAsync(() -> table.unit("")).join();
      case OPENS_SWITCHED_ON -> table.set("", new double[] {1});
      case LEAKS_A_THREAD ->
          leak(Thread.ofPlatform().daemon().start(FlawedDriver::idle)::interrupt);
      case LEAKS_A_FILE -> leak(openFile());
      case LEAKS_MEMORY -> {
        Arena arena = Arena.ofShared();
        arena.allocate(100_000);
        leak(arena);
      }
      case STAYS_REGISTERED -> leak(this::name);
      default -> table.unit("");
    }
    return new Lamp(settings.flaw(), table);
  }

  private static void idle() {
    while (!Thread.interrupted()) {
      LockSupport.park();
    }
  }

  private static AutoCloseable openFile() {
    try {
      return new FileInputStream("pom.xml");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @SuppressWarnings("unchecked")
  private static void leak(AutoCloseable resource) {
    ((Collection<AutoCloseable>) System.getProperties().get(LEAKS)).add(resource);
  }

  private static final class Lamp implements Device, LightSource, GreyDisplay, Camera {
    private final Flaw flaw;
    private final OpticalTable table;
    private final String serial;
    private double level;
    private GreyFrame before = new GreyFrame(PIXEL, new byte[1]);
    private Measurement unread;

    Lamp(Flaw flaw, OpticalTable table) {
      this.flaw = flaw;
      this.table = table;
      serial = flaw == Flaw.CHANGES_IDENTITY ? Long.toString(System.nanoTime()) : "1";
    }

    @Override
    public Identity identity() {
      return new Identity("lamp", serial, true);
    }

    @Override
    public void setLevel(double next) {
      boolean skipped =
          (flaw == Flaw.STAYS_ON && next == 0)
              || (flaw == Flaw.ASSUMES_IT_STARTS_OFF && next == level);
      if (!skipped) {
        send(() -> table.set("", new double[] {next}));
      }
      level = next;
    }

    @Override
    public Size size() {
      return PIXEL;
    }

    @Override
    public void show(GreyFrame picture) {
      send(() -> table.show("", flaw == Flaw.SHOWS_THE_PICTURE_BEFORE ? before : picture));
      before = picture;
    }

    @Override
    public void setExposure(double seconds) {}

    @Override
    public void arm(Measurement measurement, int frames) {
      if (unread == null || flaw != Flaw.KEEPS_UNREAD_FRAMES) {
        unread = measurement;
      }
    }

    @Override
    public List<CameraFrame> readFrames(Measurement measurement) {
      CameraFrame black = new CameraFrame(PIXEL, 8, new short[1]);
      AtomicReference<List<CameraFrame>> frames = new AtomicReference<>(List.of(black, black));
      send(() -> frames.set(table.frames("", unread)));
      unread = null;
      return frames.get();
    }

    @Override
    public void close() {}

    private void send(Runnable call) {
      try {
        if (flaw == Flaw.IGNORES_INTERRUPTS) {
          CompletableFuture.runAsync(call).join();
        } else {
          call.run();
        }
      } catch (DeviceException e) {
        if (flaw == Flaw.THROWS_THE_WRONG_KIND) {
          throw new IllegalStateException(e);
        } else if (flaw != Flaw.HIDES_UNPLUGGING) {
          throw e;
        }
      }
    }
  }
}
