package org.lightloop.device.dac;

import java.lang.foreign.Linker;
import java.lang.foreign.SymbolLookup;
import java.util.function.Supplier;
import org.lightloop.api.device.Device;
import org.lightloop.api.device.Driver;
import org.lightloop.api.device.DriverContext;
import org.osgi.service.component.annotations.Component;

/** The driver {@code ad5370}. Opening only reads. */
@Component
public final class Ad5370Driver implements Driver<Ad5370Settings> {
  private final Supplier<SymbolLookup> libc;

  public Ad5370Driver() {
    this(() -> Linker.nativeLinker().defaultLookup());
  }

  Ad5370Driver(Supplier<SymbolLookup> libc) {
    this.libc = libc;
  }

  @Override
  public String name() {
    return "ad5370";
  }

  @Override
  public Class<Ad5370Settings> settingsType() {
    return Ad5370Settings.class;
  }

  @Override
  public Device open(Ad5370Settings settings, DriverContext context) {
    Spidev bus = new Spidev(libc.get(), settings.spi());
    try {
      String serial = settings.serial().orElse(settings.spi().device().toString());
      return new Dac(
          bus,
          new Ad5370(bus, settings),
          settings.channels(),
          settings.volts(),
          settings.settle(),
          serial);
    } catch (RuntimeException e) {
      bus.close();
      throw e;
    }
  }
}
