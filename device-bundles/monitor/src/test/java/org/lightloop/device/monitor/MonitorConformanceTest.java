package org.lightloop.device.monitor;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.io.TempDir;
import org.lightloop.api.device.GreyFrame;
import org.lightloop.api.device.Size;
import org.lightloop.testkit.Xvfb;
import org.lightloop.testkit.device.DriverConformance;
import org.lightloop.testkit.device.Fixture;

class MonitorConformanceTest extends DriverConformance {
  @TempDir static Path folder;
  private static Xvfb server;

  MonitorConformanceTest() {
    super(MonitorDriver.class);
  }

  @AfterAll
  static void stop() {
    Optional.ofNullable(server).ifPresent(Xvfb::close);
  }

  @Override
  protected Fixture fixture() {
    if (server == null) {
      server = new Xvfb(folder, new Size(48, 64));
    }
    return new Screen();
  }

  private static final class Screen implements Fixture {
    @Override
    public List<String> settings() {
      return List.of(
          "display=" + server.display(), "screen=0", "width=64", "height=48", "settle=1ms");
    }

    @Override
    public boolean stall() {
      server.freeze();
      return true;
    }

    @Override
    public void unplug() {
      server.close();
    }

    @Override
    public void restore() {
      server.revive();
    }

    @Override
    public GreyFrame picture() {
      return server.picture(0);
    }

    @Override
    public int held() {
      return (int)
          ProcessHandle.current()
              .children()
              .filter(child -> child.info().command().orElse("").endsWith("java"))
              .count();
    }
  }
}
