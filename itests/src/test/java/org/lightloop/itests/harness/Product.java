package org.lightloop.itests.harness;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.lightloop.mqtt.client.ControllerClient;
import org.lightloop.testkit.Prerequisites;

/**
 * The built product with a home of its own, run as child processes. Starting one takes seconds, so
 * share a controller between tests and prefer {@link #call} to {@link #run}.
 *
 * <pre>{@code
 * try (Product product = new Product(folder)) {
 *   product.serve();
 *   JsonNode bundles = product.call("bundle/list", Map.of());
 * }
 * }</pre>
 */
public final class Product implements AutoCloseable {
  public static final Path INSTALLATION = Prerequisites.root().resolve("features/target/lightloop");

  private final Path folder;
  private final List<Child> children = new ArrayList<>();
  private final Map<String, String> environment = new HashMap<>();
  private Path installation = INSTALLATION;
  private List<String> wrapper = List.of();
  private ControllerClient client;

  /** The {@code folder} is the working directory of every command, and holds the home. */
  public Product(Path folder) {
    this.folder = folder;
    environment.put("LIGHTLOOP_HOME", home().toString());
    environment.put("MALLOC_ARENA_MAX", "2");
  }

  public Path folder() {
    return folder;
  }

  public Path home() {
    return folder.resolve("home");
  }

  /** Sets a variable for later commands. */
  public Product environment(String name, String value) {
    environment.put(name, value);
    return this;
  }

  /** Runs later commands from another installation. */
  public Product installedAt(Path other) {
    installation = other;
    return this;
  }

  /** Runs later commands through another program, such as {@code nsenter}. */
  public Product wrappedIn(String... command) {
    wrapper = List.of(command);
    return this;
  }

  /** Runs a command line to its end. */
  public Outcome run(Object... arguments) {
    return start(arguments).finish();
  }

  /** Starts a command line as the {@code lightloop} script does, but never builds. */
  public Child start(Object... arguments) {
    ProcessBuilder builder =
        new ProcessBuilder(
            jdkTool("java"),
            "@" + Prerequisites.root().resolve("config/jvm.options"),
            "-Dlightloop.install=" + installation,
            "-cp",
            installation.resolve("lib") + "/*",
            "org.lightloop.launcher.cli.Main");
    Stream.of(arguments).map(Object::toString).forEach(builder.command()::add);
    builder.command().addAll(0, wrapper);
    builder.directory(folder.toFile()).environment().putAll(environment);
    try {
      Path streams = Files.createDirectories(folder.resolve("streams"));
      int number = children.size();
      children.add(
          new Child(builder, streams.resolve(number + ".out"), streams.resolve(number + ".err")));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return children.getLast();
  }

  public static String jdkTool(String name) {
    return Path.of(System.getProperty("java.home"), "bin", name).toString();
  }

  /** Starts a controller, and waits until it answers. */
  public Child serve(Object... arguments) {
    disconnect();
    return start(Stream.concat(Stream.of("serve"), Stream.of(arguments)).toArray())
        .awaitOutput("Serving");
  }

  /** A connection to the running controller, which this product closes. */
  public ControllerClient client() {
    if (client == null) {
      client = ControllerClient.connect(home()).orElseThrow();
    }
    return client;
  }

  /** Call this after a controller has ended, so that {@link #client} finds the next one. */
  public void disconnect() {
    if (client != null) {
      client.close();
      client = null;
    }
  }

  /** Sends a command over MQTT, with {@link #folder} as its working directory. */
  public JsonNode call(String command, Map<String, ?> fields) {
    Map<String, Object> request = new HashMap<>(fields);
    request.put("cwd", folder.toString());
    return Outcome.JSON.valueToTree(client().call(command, request));
  }

  /** Follows the run that the reply of {@code run/start} or {@code run/resume} names. */
  public FollowedRun follow(JsonNode reply) {
    return new FollowedRun(client(), reply.path("id").asText());
  }

  /** Kills what is still running. */
  @Override
  public void close() {
    disconnect();
    children.forEach(Child::kill);
  }
}
