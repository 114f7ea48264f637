package org.lightloop.broker;

import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.lightloop.api.BadInputException;
import org.lightloop.api.control.Command;
import org.lightloop.api.host.SettingFiles;
import org.lightloop.api.host.StatusSource;
import org.lightloop.api.settings.SettingTree;
import org.lightloop.mqtt.protocol.AccessFile;
import org.osgi.framework.BundleContext;
import org.osgi.framework.ServiceRegistration;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;
import org.osgi.service.component.annotations.ReferencePolicy;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Opens the home's broker in the background, while other bundles start, and announces it in {@code
 * connection.json}. Also adds {@code broker} to the status.
 */
@Component(immediate = true)
public final class BrokerComponent implements StatusSource {
  private static final Logger LOG = LoggerFactory.getLogger(BrokerComponent.class);
  private static final long SETTING_FILES_SECONDS = 60;

  private final CompletableFuture<SettingTree> settings = new CompletableFuture<>();
  private final CompletableFuture<Broker> broker = new CompletableFuture<>();
  private final Path home;
  private final Path settingsFile;
  private final AccessFile accessFile;
  private final List<ServiceRegistration<Command>> commands;

  @Activate
  public BrokerComponent(BundleContext context) {
    home = Path.of(context.getProperty("lightloop.home"));
    settingsFile = home.resolve("controller.yaml");
    accessFile = new AccessFile(home);
    if (Files.notExists(settingsFile, LinkOption.NOFOLLOW_LINKS)) {
      settings.complete(SettingTree.EMPTY);
    }
    commands =
        new CredentialCommands(broker::join)
            .all().stream()
                .map(command -> context.registerService(Command.class, command, null))
                .toList();
    Thread opener =
        Thread.ofPlatform().name("lightloop-broker-start").daemon().unstarted(this::open);
    // Artemis finds its parts through the context class loader, which its threads inherit.
    opener.setContextClassLoader(getClass().getClassLoader());
    opener.start();
  }

  /** Optional, so that the broker neither waits for that bundle nor restarts with it. */
  @Reference(cardinality = ReferenceCardinality.OPTIONAL, policy = ReferencePolicy.DYNAMIC)
  void setSettingFiles(SettingFiles files) {
    if (!settings.isDone()) {
      try {
        settings.complete(files.read(settingsFile));
      } catch (RuntimeException e) {
        settings.completeExceptionally(e);
      }
    }
  }

  void unsetSettingFiles(SettingFiles files) {}

  private void open() {
    try {
      Broker opened = Broker.open(home, settings.get(SETTING_FILES_SECONDS, TimeUnit.SECONDS));
      synchronized (this) {
        broker.complete(opened);
        accessFile.announce(opened.admin(), opened.signingKey());
      }
      LOG.info("The broker is at {}", opened.endpoint());
    } catch (TimeoutException e) {
      fail(new BadInputException("cannot read " + settingsFile + " without org.lightloop.bench"));
    } catch (ExecutionException e) {
      fail(Objects.requireNonNullElse(e.getCause(), e));
    } catch (InterruptedException | RuntimeException | LinkageError e) {
      fail(e);
    }
  }

  private synchronized void fail(Throwable cause) {
    broker.completeExceptionally(cause);
    if (cause instanceof BadInputException) {
      accessFile.announceFailure(String.valueOf(cause.getMessage()));
    } else if (!settings.isCancelled()) {
      LOG.error("The broker did not start", cause);
      accessFile.announceFailure("the broker did not start: " + cause);
    }
  }

  @Override
  public String field() {
    return "broker";
  }

  @Override
  public Object status() {
    Broker opened = broker.join();
    return Map.of(
        "url", opened.endpoint().toString(), "embedded", opened instanceof EmbeddedBroker);
  }

  @Deactivate
  void deactivate() {
    commands.forEach(ServiceRegistration::unregister);
    settings.cancel(false);
    Optional<Broker> opened = broker.handle((made, _) -> Optional.ofNullable(made)).join();
    synchronized (this) {
      accessFile.withdraw();
    }
    opened.ifPresent(Broker::close);
  }
}
