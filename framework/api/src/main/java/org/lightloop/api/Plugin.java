package org.lightloop.api;

import org.lightloop.api.settings.Setting;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * A service that files select by name. It keeps no state of its own, since its bundle may be
 * replaced at any time.
 *
 * @param <S> its settings: a record whose components carry {@link Setting}
 */
@ConsumerType
public interface Plugin<S extends Record> {
  /** The name that files use, such as {@code bat}. */
  String name();

  Class<S> settingsType();
}
