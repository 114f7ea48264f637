package org.lightloop.itests.harness;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import org.lightloop.testkit.Mosquitto;
import org.lightloop.testkit.Prerequisites;

/** A controller on a mosquitto of the test's own, which agents can join. */
public final class RemoteLab implements AutoCloseable {
  private final Mosquitto broker;
  private final Product product;
  private final Path connection;

  public RemoteLab(Path folder) throws IOException {
    broker = new Mosquitto(folder, "allow_anonymous true");
    product = new Product(folder);
    Files.writeString(
        Files.createDirectories(product.home()).resolve("controller.yaml"),
        "broker: {url: 'mqtt://127.0.0.1:" + broker.port() + "'}");
    connection =
        Files.writeString(
            folder.resolve("agent.json"),
            "{\"version\": 1, \"host\": \"127.0.0.1\", \"port\": " + broker.port() + "}");
    Files.setPosixFilePermissions(connection, PosixFilePermissions.fromString("rw-------"));
  }

  public Mosquitto broker() {
    return broker;
  }

  public Product product() {
    return product;
  }

  public Child startAgent(String name) {
    return product.start("agent", name, "--connection", connection);
  }

  /** Gives the controller the command {@code measure}, which uses one device through a lease. */
  public static void installBenchUser(Product product) throws IOException {
    Path source = Prerequisites.root().resolve("itests/src/test/resources/bench-user.java.txt");
    Path jar =
        new TestBundle("bench.user", "1", Files.readString(source))
            .providing("org.lightloop.api.control.Command")
            .needing("org.lightloop.api.host.Benches", "benches")
            .importing("org.lightloop.api.settings")
            .writeTo(product.folder());
    product.call("bundle/install", Map.of("jar", jar.toString()));
  }

  @Override
  public void close() {
    product.close();
    broker.close();
  }
}
