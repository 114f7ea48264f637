package org.lightloop.link;

import com.fazecast.jSerialComm.SerialPort;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.lightloop.api.device.DeviceException;

/** Loads jSerialComm, and works round two of its habits. */
final class SerialLibrary {
  private static final String TEMPORARY = "java.io.tmpdir";
  private static final Duration SHUTDOWN_LIMIT = Duration.ofSeconds(60);
  private static final Set<SerialPort> OPEN = ConcurrentHashMap.newKeySet();

  private static boolean loaded;

  private SerialLibrary() {}

  static synchronized void load() {
    if (loaded) {
      return;
    }
    // It would load whatever any user has put in /tmp/jSerialComm, so it gets a private folder.
    String shared = System.getProperty(TEMPORARY);
    try {
      Path own = Files.createTempDirectory("lightloop-serial");
      try {
        System.setProperty(TEMPORARY, own.toString());
        // Its own hook closes every port at Ctrl-C, which must wait until the lasers are off.
        Thread wait = new Thread(null, SerialLibrary::awaitClosing, "serial-ports", 0, false);
        wait.setContextClassLoader(null);
        SerialPort.addShutdownHook(wait);
      } finally {
        System.setProperty(TEMPORARY, shared);
        try (Stream<Path> files = Files.walk(own)) {
          files.sorted(Comparator.reverseOrder()).forEach(file -> file.toFile().delete());
        }
      }
    } catch (IOException | LinkageError e) {
      throw new DeviceException("cannot load jSerialComm's native library: " + e.getMessage(), e);
    }
    loaded = true;
  }

  static void opened(SerialPort port) {
    OPEN.add(port);
  }

  static void closed(SerialPort port) {
    OPEN.remove(port);
  }

  private static void awaitClosing() {
    Deadline limit = Deadline.after(SHUTDOWN_LIMIT);
    // A driver may be between closing a port and opening it again, so one look is not enough.
    for (int idle = 0; idle < 4 && !limit.hasPassed(); idle = OPEN.isEmpty() ? idle + 1 : 0) {
      Deadline.after(Duration.ofMillis(25)).await();
    }
  }
}
