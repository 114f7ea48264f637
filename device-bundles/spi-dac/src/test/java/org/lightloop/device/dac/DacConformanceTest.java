package org.lightloop.device.dac;

import java.lang.foreign.SymbolLookup;
import java.lang.reflect.Constructor;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.Nested;
import org.lightloop.api.device.Driver;
import org.lightloop.testkit.device.DriverConformance;
import org.lightloop.testkit.device.Fixture;

class DacConformanceTest {
  @Nested
  class OfAd5370 extends Suite {
    OfAd5370() {
      super(Ad5370Driver.class, "reference=3");
    }
  }

  @Nested
  class OfAd5380 extends Suite {
    OfAd5380() {
      super(Ad5380Driver.class, "reference=2.5");
    }
  }

  abstract static class Suite extends DriverConformance {
    private final String reference;
    private final boolean ad5370;
    private SpidevStandIn spidev;

    Suite(Class<? extends Driver<?>> type, String reference) {
      super(type);
      this.reference = reference;
      ad5370 = type == Ad5370Driver.class;
    }

    @Override
    protected Driver<?> instantiate(Class<?> type) throws ReflectiveOperationException {
      // On a real instrument no fixture is made, and the driver gets the real C library.
      if (spidev == null) {
        return super.instantiate(type);
      }
      Constructor<?> constructor = type.getDeclaredConstructor(Supplier.class);
      constructor.setAccessible(true);
      return (Driver<?>) constructor.newInstance((Supplier<SymbolLookup>) () -> spidev);
    }

    @Override
    protected Fixture fixture() {
      spidev = new SpidevStandIn(ad5370);
      return new Fixture() {
        @Override
        public List<String> settings() {
          return List.of("spi.device=/dev/spidev0.0", reference, "volts.max=1", "volts.ramp=100");
        }

        @Override
        public void unplug() {
          spidev.unplugged = true;
        }

        @Override
        public void restore() {
          spidev.unplugged = false;
        }

        @Override
        public boolean isSafe() {
          return Arrays.equals(new double[40], outputs());
        }

        @Override
        public double[] outputs() {
          return spidev.volts();
        }

        @Override
        public int held() {
          return spidev.descriptors.get();
        }

        @Override
        public void close() {
          spidev.close();
        }
      };
    }
  }
}
