package org.lightloop.device.pvcam;

import org.lightloop.testkit.device.DriverConformance;
import org.lightloop.testkit.device.Fixture;

class PvcamConformanceTest extends DriverConformance {
  PvcamConformanceTest() {
    super(PvcamDriver.class);
  }

  @Override
  protected Fixture fixture() {
    return new PvcamFixture();
  }
}
