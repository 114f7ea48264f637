package org.lightloop.device.kdc101;

import java.nio.file.Path;
import java.util.List;
import org.lightloop.testkit.device.DriverConformance;
import org.lightloop.testkit.device.Fixture;
import org.lightloop.testkit.device.WireFixture;

class Kdc101ConformanceTest extends DriverConformance {
  Kdc101ConformanceTest() {
    super(Kdc101Driver.class);
  }

  @Override
  protected Fixture fixture() {
    ControllerStandIn controller = new ControllerStandIn();
    return new WireFixture(controller) {
      private final Path port = wire.terminal();

      @Override
      public List<String> settings() {
        return List.of("port=" + port, "stage=z8", "timeout=1min");
      }

      @Override
      public boolean isSafe() {
        return controller.target == null;
      }

      @Override
      public double[] outputs() {
        return new double[] {controller.counts / 34554.96};
      }
    };
  }
}
