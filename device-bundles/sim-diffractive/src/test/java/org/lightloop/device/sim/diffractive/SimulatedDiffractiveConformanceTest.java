package org.lightloop.device.sim.diffractive;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Nested;
import org.lightloop.api.device.BitFrame;
import org.lightloop.api.device.Device;
import org.lightloop.api.device.Measurement;
import org.lightloop.api.device.OpticalTable;
import org.lightloop.api.device.Size;
import org.lightloop.device.sim.diffractive.table.TableDriver;
import org.lightloop.testkit.device.DriverConformance;
import org.lightloop.testkit.device.Fixture;
import org.lightloop.testkit.device.TableFixture;

class SimulatedDiffractiveConformanceTest {
  private static final String[] SMALL = {"window=16", "distance=1.2cm"};

  @Nested
  class Table extends DriverConformance {
    Table() {
      super(TableDriver.class);
    }

    @Override
    protected Fixture fixture() {
      return new Fixture() {
        @Override
        public List<String> settings() {
          return List.of(SMALL);
        }

        @Override
        public void exercise(Device device, Measurement measurement) {
          OpticalTable table = (OpticalTable) device;
          table.play("dmd", measurement, uniform(table.size("dmd"), true, 2));
          assertEquals(2, table.spikes("sensor", measurement).size());
        }
      };
    }
  }

  @Nested
  class Dmd extends DriverConformance {
    Dmd() {
      super(DmdDriver.class);
    }

    @Override
    protected Fixture fixture() {
      return new TableFixture(optics(), "dmd");
    }
  }

  @Nested
  class TimedDmd extends DriverConformance {
    TimedDmd() {
      super(TimedDmdDriver.class);
    }

    @Override
    protected Fixture fixture() {
      return new TableFixture(optics(), "dmd");
    }
  }

  @Nested
  class Laser extends DriverConformance {
    Laser() {
      super(LaserDriver.class);
    }

    @Override
    protected Fixture fixture() {
      return new TableFixture(optics(), "laser");
    }
  }

  @Nested
  class Slm extends DriverConformance {
    Slm() {
      super(SlmDriver.class);
    }

    @Override
    protected Fixture fixture() {
      return new TableFixture(optics(), "slm");
    }
  }

  @Nested
  class ThresholdLight extends DriverConformance {
    ThresholdLight() {
      super(ThresholdLightDriver.class);
    }

    @Override
    protected Fixture fixture() {
      return new TableFixture(optics(), "threshold");
    }
  }

  @Nested
  class EventCamera extends DriverConformance {
    EventCamera() {
      super(EventCameraDriver.class);
    }

    @Override
    protected Fixture fixture() {
      OpticalTable optics = optics();
      optics.set("threshold", new double[] {0.05});
      return new TableFixture(optics, "sensor") {
        private volatile boolean lit;

        @Override
        public void illuminate(boolean bright) {
          lit = bright;
        }

        @Override
        public void trigger(Measurement measurement, int frames) {
          table.play("dmd", measurement, uniform(table.size("dmd"), lit, frames));
        }
      };
    }
  }

  private static OpticalTable optics() {
    return TableFixture.open(new TableDriver(), SMALL);
  }

  private static List<BitFrame> uniform(Size size, boolean bright, int frames) {
    BitFrame pattern = BitFrame.dark(size);
    IntStream.range(0, bright ? size.pixels() : 0).forEach(pattern::turnOn);
    return Collections.nCopies(frames, pattern);
  }
}
