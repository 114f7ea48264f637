package org.lightloop.launcher.doctor;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermission;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.lightloop.api.BadInputException;
import org.lightloop.launcher.host.HomeLock;
import org.lightloop.mqtt.protocol.PrivateJsonFile;

/** Whether a controller can live in this home. */
public record HomeChecks(Path home) {
  private static final long FULL = 50_000_000;
  private static final long NEARLY_FULL = 1_000_000_000;

  public List<Finding> all() {
    try {
      boolean served;
      try (HomeLock lock = new HomeLock(home)) {
        served = lock.isTaken(HomeLock.Claim.OWNER);
      }
      Files.delete(Files.createTempFile(home, "doctor", null));
      return List.of(
          privacy(),
          disk(Files.getFileStore(home).getUsableSpace()),
          served ? Finding.ok("ports", "the running controller has its ports") : ports());
    } catch (IOException | BadInputException e) {
      return List.of(
          Finding.problem(
              "home",
              "%s cannot be used: %s".formatted(home, Objects.requireNonNullElse(e.getCause(), e)),
              "Set LIGHTLOOP_HOME to a folder that you can write, on a local disk with file"
                  + " locks."));
    }
  }

  private Finding privacy() throws IOException {
    PosixFileAttributeView posix = Files.getFileAttributeView(home, PosixFileAttributeView.class);
    Set<PosixFilePermission> permissions =
        posix == null ? Set.of() : posix.readAttributes().permissions();
    return permissions.contains(PosixFilePermission.GROUP_WRITE)
            || permissions.contains(PosixFilePermission.OTHERS_WRITE)
        ? Finding.warning(
            "home",
            "others can write to " + home + ", and so run code as you",
            "Run 'chmod 700' on it.")
        : Finding.ok("home", home.toString());
  }

  static Finding disk(long free) {
    String found = Finding.gigabytes(free) + " free in the home";
    String advice = "Delete old folders from its runs/, or set LIGHTLOOP_HOME to a larger disk.";
    if (free < FULL) {
      return Finding.problem("disk", found + ", too little for a controller", advice);
    }
    return free < NEARLY_FULL
        ? Finding.warning("disk", found + "; runs stop when the disk is full", advice)
        : Finding.ok("disk", found);
  }

  /** Whatever listens keeps its ports in a folder of its own. */
  private Finding ports() throws IOException {
    List<Integer> kept = new ArrayList<>();
    try (Stream<Path> folders = Files.list(home)) {
      for (Path file :
          folders.map(folder -> folder.resolve("ports.json")).filter(Files::exists).toList()) {
        new PrivateJsonFile(file)
            .read()
            .orElse(Map.of())
            .forEach(
                (use, value) -> {
                  if (!use.equals("version") && value instanceof Integer port) {
                    kept.add(port);
                  }
                });
      }
    } catch (BadInputException e) {
      return Finding.problem(
          "ports",
          String.valueOf(e.getMessage()),
          "Delete that file, and give agents the new port.");
    }
    List<Integer> taken = kept.stream().filter(port -> !isFree(port)).toList();
    return taken.isEmpty()
        ? Finding.ok(
            "ports",
            kept.isEmpty() ? "none is chosen yet" : "this home's ports are free: " + listed(kept))
        : Finding.warning(
            "ports",
            "another program has this home's port " + listed(taken),
            "End that program. Otherwise the controller moves to another port at its next start,"
                + " and agents and browsers need the new one.");
  }

  private static String listed(List<Integer> ports) {
    return ports.stream().sorted().map(String::valueOf).collect(Collectors.joining(", "));
  }

  private static boolean isFree(int port) {
    try (ServerSocket _ = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
      return true;
    } catch (IOException | IllegalArgumentException e) {
      return false;
    }
  }
}
