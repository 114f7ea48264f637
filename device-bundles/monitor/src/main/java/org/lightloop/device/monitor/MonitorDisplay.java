package org.lightloop.device.monitor;

import java.time.Duration;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.lightloop.api.device.Device;
import org.lightloop.api.device.GreyDisplay;
import org.lightloop.api.device.GreyFrame;
import org.lightloop.api.device.Identity;
import org.lightloop.api.device.Size;
import org.lightloop.imaging.UnitThread;

/** A panel on a video output. It acknowledges nothing, so each new picture gets a settle time. */
final class MonitorDisplay implements Device, GreyDisplay {
  private final Composer composer;
  private final Identity identity;
  private final Duration settle;
  private final WindowProcess window;
  private final UnitThread<WindowProcess> thread;
  private @Nullable GreyFrame shown;
  private long settledAtNanos;

  MonitorDisplay(MonitorSettings settings) {
    composer = new Composer(settings);
    settle = settings.settle();
    identity =
        new Identity(settings.model(), settings.serial(), false)
            .withSettings(composer.area(), composer.digest());
    window = new WindowProcess(settings, composer.area());
    try {
      String unit =
          "screen " + settings.screen() + settings.display().map(" of "::concat).orElse("");
      thread = new UnitThread<>(unit, window::awaitReady);
    } catch (RuntimeException e) {
      window.close();
      throw e;
    }
  }

  @Override
  public Identity identity() {
    return identity;
  }

  @Override
  public Size size() {
    return composer.area().size();
  }

  @Override
  public void show(GreyFrame picture) {
    composer.area().require(picture.size());
    boolean unchanged = shown != null && Arrays.equals(shown.levels(), picture.levels());
    shown = null;
    // Rigs show their picture for every measurement. One that has stayed on screen is settled.
    if (!unchanged || !thread.call(WindowProcess::isIntact)) {
      thread.run(process -> process.draw(composer.compose(picture)));
      settledAtNanos = System.nanoTime() + settle.toNanos();
    }
    shown = picture;
    UnitThread.pause(Duration.ofNanos(settledAtNanos - System.nanoTime()));
  }

  @Override
  public void close() {
    // This frees the thread, should it be waiting for a display that hangs.
    window.close();
    thread.close();
  }
}
