package org.lightloop.device.sim.encoder;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Nested;
import org.lightloop.api.device.BitFrame;
import org.lightloop.api.device.Camera;
import org.lightloop.api.device.Device;
import org.lightloop.api.device.GreyFrame;
import org.lightloop.api.device.Measurement;
import org.lightloop.api.device.OpticalTable;
import org.lightloop.device.sim.encoder.table.EncoderTableDriver;
import org.lightloop.testkit.device.DriverConformance;
import org.lightloop.testkit.device.Fixture;
import org.lightloop.testkit.device.TableFixture;

class SimulatedEncoderConformanceTest {
  private static final String[] SMALL = {
    "side=8", "mirrors=1", "neurons_across=2", "outputs_across=1"
  };

  @Nested
  class Table extends DriverConformance {
    Table() {
      super(EncoderTableDriver.class);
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
          table.play("dmd", measurement, List.of(BitFrame.dark(table.size("dmd"))));
          assertEquals(1, table.frames("camera", measurement).size());
        }
      };
    }
  }

  @Nested
  class Intensifier extends DriverConformance {
    Intensifier() {
      super(IntensifierDriver.class);
    }

    @Override
    protected Fixture fixture() {
      return new TableFixture(optics(), "intensifier");
    }
  }

  @Nested
  class Turntable extends DriverConformance {
    Turntable() {
      super(PositionerDriver.class);
    }

    @Override
    protected Fixture fixture() {
      return new TableFixture(optics(), "turntable") {
        /** It moves at once, so it is at rest whenever it is looked at. */
        @Override
        public boolean isSafe() {
          return true;
        }
      };
    }
  }

  @Nested
  class Monitor extends DriverConformance {
    Monitor() {
      super(CameraDriver.class);
    }

    @Override
    protected Fixture fixture() {
      OpticalTable optics = optics();
      byte[] white = new byte[optics.size("lcd1").pixels()];
      Arrays.fill(white, (byte) 255);
      optics.show("lcd1", new GreyFrame(optics.size("lcd1"), white));
      return new TableFixture(optics, "monitor1") {
        @Override
        public void prepare(Device device) {
          ((Camera) device).setExposure(0.01);
        }

        @Override
        public void illuminate(boolean bright) {
          table.set("light", new double[] {bright ? 0.5 : 0});
        }

        @Override
        public void trigger(Measurement measurement, int frames) {
          BitFrame open = BitFrame.dark(table.size("dmd"));
          Arrays.fill(open.words(), -1L);
          table.play("dmd", measurement, Collections.nCopies(frames, open));
        }
      };
    }
  }

  private static OpticalTable optics() {
    return TableFixture.open(new EncoderTableDriver(), SMALL);
  }
}
