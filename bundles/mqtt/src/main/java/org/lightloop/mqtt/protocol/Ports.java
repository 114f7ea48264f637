package org.lightloop.mqtt.protocol;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import org.lightloop.api.BadInputException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Chooses ports, and keeps them across restarts so that clients find their way back. */
public final class Ports {
  private static final Logger LOG = LoggerFactory.getLogger(Ports.class);

  /** Below the ranges from which systems lend ports to outgoing connections. */
  private static final int FIRST = 20_000;

  private static final int LAST = 32_000;
  private static final int TRIES = 100;

  private final PrivateJsonFile file;
  private final String owner;

  /** The {@code owner} is named in the log if it has to move. */
  public Ports(Path path, String owner) {
    this.owner = owner;
    file = new PrivateJsonFile(path);
  }

  /** The port that the user set, which must be free. */
  public static int require(String host, int port) {
    whyNot(host, port)
        .ifPresent(
            reason -> {
              throw new BadInputException("cannot listen on " + host + ":" + port + ": " + reason);
            });
    return port;
  }

  /** The port kept under {@code use} if it is free; else a free one, which is kept in its place. */
  public int kept(String use, String host) {
    Map<String, Object> ports = new LinkedHashMap<>(file.read().orElse(Map.of()));
    if (ports.get(use) instanceof Integer port) {
      if (whyNot(host, port).isEmpty()) {
        return port;
      }
      LOG.warn("Port {} is taken, so {} moves; its clients need the new port", port, owner);
    }
    int[] candidates =
        new SplittableRandom(System.nanoTime() ^ ProcessHandle.current().pid())
            .ints(TRIES, FIRST, LAST)
            .toArray();
    int free =
        Arrays.stream(candidates)
            .filter(port -> whyNot(host, port).isEmpty())
            .findFirst()
            .orElseGet(() -> require(host, candidates[0]));
    ports.put(use, free);
    file.write(ports);
    return free;
  }

  private static Optional<String> whyNot(String host, int port) {
    try (ServerSocket probe = new ServerSocket()) {
      probe.bind(new InetSocketAddress(host, port));
      return Optional.empty();
    } catch (IOException | IllegalArgumentException e) {
      return Optional.of(String.valueOf(e.getMessage()));
    }
  }
}
