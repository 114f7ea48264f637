package org.lightloop.launcher.host;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.felix.framework.Felix;
import org.lightloop.provisioning.UnmetNeeds;
import org.lightloop.provisioning.inventory.BundleJar;
import org.lightloop.provisioning.inventory.CodeFolder;
import org.lightloop.provisioning.inventory.Inventory;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleException;
import org.osgi.framework.Constants;
import org.osgi.framework.FrameworkEvent;
import org.osgi.framework.launch.Framework;
import org.osgi.framework.startlevel.BundleStartLevel;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A running Felix with a home's bundles. The caller must own the home's {@link HomeLock}. */
public final class Host implements AutoCloseable {
  /** Every warning about a plug-in has these words. */
  public static final String DID_NOT_START = "did not start";

  private static final Logger LOG = LoggerFactory.getLogger(Host.class);
  private static final Logger FELIX_LOG = LoggerFactory.getLogger("felix");
  private static final int TOP_START_LEVEL = 100;
  private static final Duration STOP_LIMIT = Duration.ofSeconds(60);

  private final Path home;
  private final Framework framework;
  private final Optional<Thread> nd4jStart;
  private boolean closed;

  private Host(Path home, Framework framework, Optional<Thread> nd4jStart) {
    this.home = home;
    this.framework = framework;
    this.nd4jStart = nd4jStart;
  }

  /**
   * Returns once every bundle has started. From then on SIGINT and SIGTERM stop them in order.
   *
   * @param warnings told of each plug-in that does not start
   */
  public static Host start(Path installation, Path home, Role role, Consumer<String> warnings)
      throws IOException {
    HostLog.open(home);
    LOG.info("Starting as {}, process {}", role.mode(), ProcessHandle.current().pid());
    VectorModule.load();
    boolean agent = role instanceof Role.Agent;
    Inventory inventory = new Inventory(installation, home, role.mode());
    Collection<BundleJar> plan = inventory.plan(inventory.choices()).values();
    Optional<Thread> nd4jStart = agent ? Optional.empty() : Optional.of(Nd4jStart.begin());
    Host host = new Host(home, new Felix(properties(installation, home, role)), nd4jStart);
    Runtime.getRuntime().addShutdownHook(new Thread(host::close, "lightloop-shutdown"));
    host.launch(plan, warnings);
    return host;
  }

  private static Map<String, String> properties(Path installation, Path home, Role role)
      throws IOException {
    Map<String, String> properties = new HashMap<>();
    properties.put("lightloop.home", home.toString());
    properties.put("lightloop.install", installation.toString());
    properties.put("lightloop.mode", role.mode());
    if (role instanceof Role.Agent(String name, Path connection)) {
      properties.put("lightloop.agent.name", name);
      properties.put("lightloop.connection", connection.toString());
    }
    properties.put(
        Constants.FRAMEWORK_STORAGE,
        CodeFolder.create(home.resolve("cache")).resolve("felix").toString());
    properties.put(
        Constants.FRAMEWORK_STORAGE_CLEAN, Constants.FRAMEWORK_STORAGE_CLEAN_ONFIRSTINIT);
    properties.put(Constants.FRAMEWORK_BEGINNING_STARTLEVEL, String.valueOf(TOP_START_LEVEL));
    // In a swap, the new bundle is installed beside the old one.
    properties.put(Constants.FRAMEWORK_BSNVERSION, Constants.FRAMEWORK_BSNVERSION_MULTIPLE);
    properties.put(Constants.FRAMEWORK_BOOTDELEGATION, VectorModule.NAME);
    properties.put(
        Constants.FRAMEWORK_SYSTEMPACKAGES_EXTRA,
        HostExports.header(installation.resolve("lib"), !(role instanceof Role.Agent)));
    properties.put("felix.bootdelegation.implicit", "false");
    properties.put("felix.service.urlhandlers", "false");
    // Left to itself, Felix's Jetty would listen on port 8080 of every address.
    properties.put("org.apache.felix.http.enable", "false");
    properties.put("felix.cm.dir", home.resolve("configuration").toString());
    return properties;
  }

  /** The framework stays in its starting state, and commands wait, until every bundle is up. */
  private synchronized void launch(Collection<BundleJar> plan, Consumer<String> warnings) {
    Map<BundleJar, Bundle> installed = new HashMap<>();
    try {
      framework.init();
      BundleContext context = framework.getBundleContext();
      context.addFrameworkListener(Host::logFailure);
      plan.forEach(jar -> install(context, jar).ifPresent(bundle -> installed.put(jar, bundle)));
      framework.start();
    } catch (BundleException e) {
      throw new IllegalStateException("Felix did not start: " + e.getMessage(), e);
    }
    for (BundleJar jar : plan) {
      Bundle bundle = installed.get(jar);
      if (bundle == null || bundle.getState() != Bundle.ACTIVE) {
        String message =
            "the bundle %s %s: %s"
                .formatted(
                    jar.name(),
                    DID_NOT_START,
                    Optional.ofNullable(bundle)
                        .flatMap(new UnmetNeeds(framework.getBundleContext(), List.of())::of)
                        .orElse(HostLog.file(home) + " has the cause"));
        if (jar.framework()) {
          throw new IllegalStateException(message);
        }
        // A broken plug-in must not stop the controller, or it could never be removed.
        warnings.accept(message);
      }
    }
  }

  private static Optional<Bundle> install(BundleContext context, BundleJar jar) {
    try (InputStream bytes = Files.newInputStream(jar.file())) {
      Bundle bundle = context.installBundle(jar.file().toUri().toString(), bytes);
      bundle.adapt(BundleStartLevel.class).setStartLevel(jar.startLevel());
      bundle.start();
      return Optional.of(bundle);
    } catch (IOException | BundleException e) {
      FELIX_LOG.error("{} cannot be installed", jar.name(), e);
      return Optional.empty();
    }
  }

  private static void logFailure(FrameworkEvent event) {
    if (event.getType() == FrameworkEvent.ERROR) {
      FELIX_LOG.error("{} failed", event.getBundle(), event.getThrowable());
    }
  }

  /** False as soon as the framework begins to stop. {@link #close} waits for the rest. */
  public boolean isAlive() {
    return framework.getState() == Bundle.ACTIVE;
  }

  public void awaitStop() throws InterruptedException {
    framework.waitForStop(0);
  }

  /** Stops bundles by falling start level: runs and benches first, the broker after them. */
  @Override
  public synchronized void close() {
    if (closed) {
      return;
    }
    closed = true;
    try {
      framework.stop();
      if (framework.waitForStop(STOP_LIMIT.toMillis()).getType() == FrameworkEvent.WAIT_TIMEDOUT) {
        LOG.error("A bundle did not stop within {} seconds", STOP_LIMIT.toSeconds());
      }
      if (nd4jStart.isPresent()) {
        // Native libraries must not be half loaded while the process runs their exit handlers.
        nd4jStart.get().join(STOP_LIMIT);
      }
    } catch (BundleException e) {
      LOG.error("Felix did not stop", e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
