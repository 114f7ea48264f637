package org.lightloop.itests.harness;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.lightloop.testkit.Eventually;

/** A user's terminals, with a home of their own. Exported variables and {@code cd} last. */
public final class Shell implements AutoCloseable {
  private final Path parent;
  private final Path folder;
  private final String path;
  private final List<Child> children = new ArrayList<>();

  Shell(Path parent, Path... firstOnPath) throws IOException {
    this.parent = parent;
    this.folder = Files.createDirectory(parent.resolve("my lab"));
    this.path =
        Stream.of(firstOnPath).map(each -> each + ":").collect(Collectors.joining())
            + System.getenv("PATH");
    Files.createFile(parent.resolve("variables"));
  }

  /** The first working directory. */
  public Path folder() {
    return folder;
  }

  public Path home() {
    return parent.resolve("my home");
  }

  /** Runs a line of bash to its end, with these values for {@code $1} and on. */
  public Outcome run(String line, Object... arguments) throws IOException {
    return launch("trap 'export -p >\"$variables\"' EXIT\n" + line, arguments).finish();
  }

  /** Starts one command as in another terminal, and waits until it has printed something. */
  public Child start(String command, Object... arguments) throws IOException {
    Child child = launch("exec env " + command, arguments);
    Eventually.holds(
        "'" + command + "' prints",
        () -> !child.isAlive() || !(child.out() + child.err()).isEmpty());
    return child;
  }

  private Child launch(String script, Object... arguments) throws IOException {
    ProcessBuilder builder =
        new ProcessBuilder(
            "bash",
            "-e",
            "-o",
            "pipefail",
            "-c",
            "variables=$0; source \"$variables\"; cd \"$PWD\"\n" + script,
            parent.resolve("variables").toString());
    Stream.of(arguments).map(Object::toString).forEach(builder.command()::add);
    Map<String, String> environment = builder.directory(folder.toFile()).environment();
    environment.put("PATH", path);
    environment.put("JAVA_HOME", System.getProperty("java.home"));
    environment.put("LIGHTLOOP_HOME", home().toString());
    int number = children.size();
    children.add(
        new Child(builder, parent.resolve(number + ".out"), parent.resolve(number + ".err")));
    return children.getLast();
  }

  /** Kills what is still running, and removes the links, of which JUnit would warn. */
  @Override
  public void close() throws IOException {
    for (Child child : children.stream().filter(Child::isAlive).toList()) {
      ProcessHandle.of(child.pid())
          .ifPresent(process -> process.descendants().forEach(ProcessHandle::destroyForcibly));
      child.kill();
    }
    try (Stream<Path> files = Files.list(folder)) {
      for (Path link : files.filter(Files::isSymbolicLink).toList()) {
        Files.delete(link);
      }
    }
  }
}
