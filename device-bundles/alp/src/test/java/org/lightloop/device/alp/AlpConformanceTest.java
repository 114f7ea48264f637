package org.lightloop.device.alp;

import org.lightloop.testkit.device.DriverConformance;
import org.lightloop.testkit.device.Fixture;

class AlpConformanceTest extends DriverConformance {
  AlpConformanceTest() {
    super(AlpDriver.class);
  }

  @Override
  protected Fixture fixture() {
    return new AlpFixture();
  }
}
