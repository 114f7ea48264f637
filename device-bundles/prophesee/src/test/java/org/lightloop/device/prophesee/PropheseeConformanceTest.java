package org.lightloop.device.prophesee;

import java.io.IOException;
import org.lightloop.testkit.device.DriverConformance;
import org.lightloop.testkit.device.Fixture;

class PropheseeConformanceTest extends DriverConformance {
  PropheseeConformanceTest() {
    super(PropheseeDriver.class);
  }

  @Override
  protected Fixture fixture() throws IOException {
    return CameraStandIn.onTcp();
  }
}
