package org.lightloop.launcher.cli;

import java.nio.file.Path;

/** Where this process finds Lightloop and its state. */
record Places(Path installation, Path home) {
  static Places ofThisProcess() {
    String home = System.getenv().getOrDefault("LIGHTLOOP_HOME", "");
    String userHome = System.getenv().getOrDefault("HOME", System.getProperty("user.home"));
    return new Places(
        Path.of(System.getProperty("lightloop.install", "")).toAbsolutePath().normalize(),
        (home.isEmpty() ? Path.of(userHome, ".lightloop") : Path.of(home))
            .toAbsolutePath()
            .normalize());
  }
}
