package org.lightloop.api.device;

import org.osgi.annotation.versioning.ProviderType;

/** The bench during one attempt at one measurement. Keep nothing from it afterwards. */
@ProviderType
public interface Devices {
  Measurement measurement();

  /** The device in {@code role}. Its calls have deadlines and keep to the bench file's limits. */
  <C extends Capability> C get(String role, Class<C> capability);

  /** Whether the bench has a device in {@code role}, for a rig that can do without it. */
  default boolean has(String role) {
    return false;
  }
}
