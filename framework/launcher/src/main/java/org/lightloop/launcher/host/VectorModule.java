package org.lightloop.launcher.host;

/**
 * Adds the Vector API to a JVM that was started without it. With {@code --add-modules}, every
 * command would begin with a warning about incubator modules that no flag turns off, and would lose
 * the JDK's archived module graph. This is how the JDK loads its own management agent.
 */
public final class VectorModule {
  static final String NAME = "jdk.incubator.vector";

  private VectorModule() {}

  public static void load() {
    try {
      Class.forName("jdk.internal.module.Modules")
          .getMethod("loadModule", String.class)
          .invoke(null, NAME);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(
          "cannot load " + NAME + "; Lightloop needs JDK 25 and the flags in jvm.options", e);
    }
  }
}
