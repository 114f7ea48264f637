package org.lightloop.device.scpi;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Nested;
import org.lightloop.testkit.device.DriverConformance;
import org.lightloop.testkit.device.Fixture;
import org.lightloop.testkit.device.WireFixture;

class ScpiConformanceTest {
  @Nested
  class MeterOnTcp extends DriverConformance {
    MeterOnTcp() {
      super(PowerMeterDriver.class);
    }

    @Override
    protected Fixture fixture() {
      return new Setup("tcp");
    }
  }

  @Nested
  class MeterOnSerial extends DriverConformance {
    MeterOnSerial() {
      super(PowerMeterDriver.class);
    }

    @Override
    protected Fixture fixture() {
      return new Setup("serial");
    }
  }

  @Nested
  class MeterOnUsbtmc extends DriverConformance {
    MeterOnUsbtmc() {
      super(PowerMeterDriver.class);
    }

    @Override
    protected Fixture fixture() {
      return new Setup("usbtmc");
    }
  }

  @Nested
  class LaserOnTcp extends DriverConformance {
    LaserOnTcp() {
      super(LaserDriver.class);
    }

    @Override
    protected Fixture fixture() {
      return new Setup(
          "tcp", "model=keysight-n7776c", "full_milliwatts=10", "settle=0s", "wavelength=1550nm") {
        @Override
        public boolean isSafe() {
          return !standIn.isOn("SOUR0:POW:STAT");
        }

        @Override
        public double[] outputs() {
          return new double[] {Math.pow(10, standIn.number("SOUR0:POW") / 10) / 10};
        }
      };
    }
  }

  @Nested
  class SupplyOnTcp extends DriverConformance {
    SupplyOnTcp() {
      super(SupplyDriver.class);
    }

    @Override
    protected Fixture fixture() {
      return new Setup("tcp", "model=keysight-e36312a", "channels=1,3", "volts.max=1", "amps=0.1") {
        @Override
        public boolean isSafe() {
          return !standIn.isOn("OUTP@1") && !standIn.isOn("OUTP@3");
        }

        @Override
        public double[] outputs() {
          return new double[] {standIn.output("@1"), standIn.output("@3")};
        }
      };
    }
  }

  @Nested
  class LedOnTcp extends DriverConformance {
    LedOnTcp() {
      super(LedDriver.class);
    }

    @Override
    protected Fixture fixture() {
      return new Setup("tcp", "model=keysight-e36312a", "channels=2", "volts.max=5", "amps=0.1") {
        @Override
        public boolean isSafe() {
          return !standIn.isOn("OUTP@2");
        }

        @Override
        public double[] outputs() {
          return new double[] {standIn.output("@2") / 5};
        }
      };
    }
  }

  private static class Setup extends WireFixture {
    final ScpiStandIn standIn;
    private final List<String> settings;

    Setup(String scheme, String... settings) {
      this(new ScpiStandIn(), scheme, settings);
    }

    private Setup(ScpiStandIn standIn, String scheme, String... settings) {
      super(standIn);
      this.standIn = standIn;
      this.settings = new ArrayList<>(List.of(settings));
      this.settings.add("address=" + ScpiStandIn.address(wire, scheme));
      this.settings.add("line.timeout=1min");
    }

    @Override
    public List<String> settings() {
      return settings;
    }

    @Override
    public void illuminate(boolean bright) {
      standIn.watts = bright ? 1e-3 : 1e-9;
    }
  }
}
