package org.lightloop.api.host;

import java.util.Optional;
import org.lightloop.api.BadInputException;
import org.lightloop.api.settings.SettingTree;
import org.osgi.annotation.versioning.ProviderType;

/** The benches of this controller. */
@ProviderType
public interface Benches {
  /**
   * Checks an experiment's {@code bench} section without touching a device. {@code file} names a
   * bench file, which the other keys override; {@code name} alone names a configured bench.
   *
   * @return the whole definition, with defaults filled in and no {@code file}; it has {@code name}
   * @throws BadInputException for a wrong key, or a driver that no installed bundle has
   */
  SettingTree resolve(SettingTree section);

  /** Takes the only lease on the bench that {@code definition} names; empty while it is taken. */
  Optional<BenchLease> tryLease(SettingTree definition, BenchListener listener);
}
