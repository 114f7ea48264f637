package org.lightloop.device.aravis;

import java.io.IOException;
import org.lightloop.testkit.device.DriverConformance;
import org.lightloop.testkit.device.Fixture;

/** Run by {@link AravisTest}. */
class ConformanceInNamespace extends DriverConformance {
  ConformanceInNamespace() {
    super(AravisDriver.class);
  }

  @Override
  protected Fixture fixture() throws IOException {
    return new FakeCamera(false);
  }
}
