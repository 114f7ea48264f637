package org.lightloop.device.sim.chip;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Nested;
import org.lightloop.api.device.Device;
import org.lightloop.api.device.Measurement;
import org.lightloop.api.device.OpticalTable;
import org.lightloop.api.device.VoltageSource;
import org.lightloop.device.sim.chip.table.ChipTableDriver;
import org.lightloop.testkit.device.DriverConformance;
import org.lightloop.testkit.device.Fixture;
import org.lightloop.testkit.device.TableFixture;

class SimulatedChipConformanceTest {
  @Nested
  class Table extends DriverConformance {
    Table() {
      super(ChipTableDriver.class);
    }

    @Override
    protected Fixture fixture() {
      return new Fixture() {
        @Override
        public List<String> settings() {
          return List.of();
        }

        @Override
        public void exercise(Device device, Measurement measurement) {
          OpticalTable table = (OpticalTable) device;
          table.drive("modulators", measurement, new double[8]);
          assertEquals(8, table.powers("detectors", measurement, true).length);
        }
      };
    }
  }

  @Nested
  class Dac extends DriverConformance {
    Dac() {
      super(DacDriver.class);
    }

    @Override
    protected Fixture fixture() {
      return new TableFixture(chip(), "heaters");
    }
  }

  @Nested
  class Modulators extends DriverConformance {
    Modulators() {
      super(ModulatorsDriver.class);
    }

    @Override
    protected Fixture fixture() {
      return new TableFixture(chip(), "modulators") {
        @Override
        public void exercise(Device device, Measurement measurement) {
          ((VoltageSource) device).play(measurement, new double[8]);
        }
      };
    }
  }

  @Nested
  class Photodetectors extends DriverConformance {
    Photodetectors() {
      super(PhotodetectorsDriver.class);
    }

    @Override
    protected Fixture fixture() {
      return new TableFixture(chip(), "detectors") {
        private volatile double level;

        @Override
        public void illuminate(boolean bright) {
          level = bright ? 1 : 0;
          table.set("modulators", levels(1));
        }

        @Override
        public void trigger(Measurement measurement, int frames) {
          table.drive("modulators", measurement, levels(frames));
        }

        private double[] levels(int rows) {
          double[] levels = new double[4 * rows];
          Arrays.fill(levels, level);
          return levels;
        }
      };
    }
  }

  private static OpticalTable chip() {
    return TableFixture.open(new ChipTableDriver());
  }
}
