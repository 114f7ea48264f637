package org.lightloop.testkit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A mosquitto of the test's own, on a free loopback port. It keeps nothing across a restart. */
public final class Mosquitto implements AutoCloseable {
  private final Path configuration;
  private final Path log;
  private final int port;
  private Process process;

  /**
   * Starts it, or skips the test if it is not installed.
   *
   * @param settings lines of mosquitto.conf, such as {@code allow_anonymous true}
   */
  public Mosquitto(Path folder, String... settings) throws IOException {
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.ofLiteral("127.0.0.1"))) {
      port = free.getLocalPort();
    }
    List<String> lines = new ArrayList<>();
    lines.add("user " + System.getProperty("user.name"));
    lines.add("set_tcp_nodelay true");
    lines.add("listener " + port + " 127.0.0.1");
    lines.addAll(List.of(settings));
    configuration = Files.write(folder.resolve("mosquitto.conf"), lines);
    log = folder.resolve("mosquitto.log");
    process = launch();
  }

  /** Writes a password file, and returns the line of settings that uses it. */
  public static String passwords(Path folder, Map<String, String> byUser)
      throws IOException, InterruptedException {
    List<String> lines =
        byUser.entrySet().stream().map(user -> user.getKey() + ":" + user.getValue()).toList();
    Path file = Files.write(folder.resolve("passwords"), lines);
    Process hashing =
        new ProcessBuilder(Programs.find("mosquitto_passwd", "mosquitto"), "-U", file.toString())
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .start();
    assertEquals(0, hashing.waitFor());
    return "password_file " + file;
  }

  public int port() {
    return port;
  }

  /** Starts it again on the same port, killing it first if it is running. */
  public void restart() throws IOException {
    close();
    process = launch();
  }

  /** Kills it. */
  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }

  private Process launch() throws IOException {
    Process started =
        new ProcessBuilder(Programs.find("mosquitto", "mosquitto"), "-c", configuration.toString())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    Eventually.holds("mosquitto runs", () -> !started.isAlive() || log().contains(" running"));
    assertTrue(started.isAlive(), this::log);
    return started;
  }

  private String log() {
    try {
      return Files.readString(log);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
