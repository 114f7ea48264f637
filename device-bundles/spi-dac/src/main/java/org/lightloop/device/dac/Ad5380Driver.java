package org.lightloop.device.dac;

import java.lang.foreign.Linker;
import java.lang.foreign.SymbolLookup;
import java.util.function.Supplier;
import org.lightloop.api.device.Device;
import org.lightloop.api.device.Driver;
import org.lightloop.api.device.DriverContext;
import org.osgi.service.component.annotations.Component;

/** The driver {@code ad5380}. Opening sends nothing to the chip. */
@Component
public final class Ad5380Driver implements Driver<Ad5380Settings> {
  private final Supplier<SymbolLookup> libc;

  public Ad5380Driver() {
    this(() -> Linker.nativeLinker().defaultLookup());
  }

  Ad5380Driver(Supplier<SymbolLookup> libc) {
    this.libc = libc;
  }

  @Override
  public String name() {
    return "ad5380";
  }

  @Override
  public Class<Ad5380Settings> settingsType() {
    return Ad5380Settings.class;
  }

  @Override
  public Device open(Ad5380Settings settings, DriverContext context) {
    Spidev bus = new Spidev(libc.get(), settings.spi());
    String serial = settings.serial().orElse(settings.spi().device().toString());
    return new Dac(
        bus,
        new Ad5380(bus, settings),
        settings.channels(),
        settings.volts(),
        settings.settle(),
        serial);
  }
}
