package org.lightloop.link;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.InputStream;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.lightloop.testkit.device.Wire;

class SerialShutdownTest {
  /** Opens a port, and uses it well after the JVM has begun to shut down. */
  static final class Controller {
    static void main(String[] arguments) {
      Link link = new SerialLink(arguments[0], 9600, false);
      Runnable goSafe =
          () -> {
            try (link) {
              Deadline.after(Duration.ofMillis(300)).await();
              link.write(new byte[] {42});
              byte[] echo = new byte[1];
              link.read(echo, Deadline.after(Duration.ofMinutes(1)));
              System.out.print(echo[0]);
            }
          };
      Runtime.getRuntime().addShutdownHook(new Thread(goSafe));
    }
  }

  @Test
  void aPortWorksUntilItsDriverClosesItAndNothingIsLeftInTheSharedFolder(@TempDir Path temporary)
      throws Exception {
    try (Wire echo = new Wire(InputStream::transferTo)) {
      Process controller =
          new ProcessBuilder(
                  Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                  "--enable-native-access=ALL-UNNAMED",
                  "-Djava.io.tmpdir=" + temporary,
                  "-cp",
                  System.getProperty("java.class.path"),
                  Controller.class.getName(),
                  echo.terminal().toString())
              .start();
      String errors = controller.errorReader().readAllAsString();
      assertEquals("42", controller.inputReader().readAllAsString(), errors);
      assertArrayEquals(new String[0], temporary.toFile().list());
    }
  }
}
