package org.lightloop.testkit.device;

import java.net.URL;
import java.net.URLClassLoader;

/** Loads the classes of one jar or folder a second time, as updating its bundle does. */
final class BundleCopy extends URLClassLoader {
  BundleCopy(Class<?> member) {
    super(
        new URL[] {member.getProtectionDomain().getCodeSource().getLocation()},
        member.getClassLoader());
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    synchronized (getClassLoadingLock(name)) {
      Class<?> loaded = findLoadedClass(name);
      if (loaded != null) {
        return loaded;
      }
      boolean own = findResource(name.replace('.', '/') + ".class") != null;
      return own ? findClass(name) : super.loadClass(name, resolve);
    }
  }
}
