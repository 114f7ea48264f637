package org.lightloop.launcher.host;

import org.nd4j.common.config.ND4JClassLoading;
import org.nd4j.linalg.api.buffer.DataType;
import org.nd4j.linalg.factory.Nd4j;

/**
 * Loads ND4J's native code while the bundles start. A class of its own, which agents never load.
 */
final class Nd4jStart {
  private Nd4jStart() {}

  /** A bundle that uses ND4J before the thread has ended waits on its class initialiser. */
  static Thread begin() {
    ND4JClassLoading.setNd4jClassloader(Nd4jStart.class.getClassLoader());
    return Thread.ofPlatform()
        .name("lightloop-nd4j")
        .start(() -> Nd4j.createUninitializedDetached(DataType.FLOAT, 'c', 1).close());
  }
}
