package org.lightloop.api.host;

import org.osgi.annotation.versioning.ConsumerType;

/** Adds one field to the reply of the {@code status} command. */
@ConsumerType
public interface StatusSource {
  String field();

  /** Maps, lists, strings, numbers and booleans. Does not block. */
  Object status();
}
