package org.lightloop.console;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.lightloop.api.BadInputException;
import org.lightloop.api.host.SettingFiles;
import org.lightloop.api.host.StatusSource;
import org.lightloop.api.settings.SettingTree;
import org.osgi.framework.BundleContext;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Opens the console, and adds {@code console} to the status: its address, or why it has none. */
@Component(immediate = true)
public final class ConsoleComponent implements StatusSource {
  private static final Logger LOG = LoggerFactory.getLogger(ConsoleComponent.class);

  private Optional<Console> console = Optional.empty();
  private String failure = "";

  @Activate
  public ConsoleComponent(BundleContext context, @Reference SettingFiles files) {
    Path home = Path.of(context.getProperty("lightloop.home"));
    Path file = home.resolve("controller.yaml");
    try {
      SettingTree tree = Files.exists(file) ? files.read(file) : SettingTree.EMPTY;
      ConsoleSettings settings = tree.section("console").bind(ConsoleSettings.class);
      console = Optional.of(new Console(home, settings));
      LOG.info("The console is at {}", console.get().url());
    } catch (BadInputException | IOException e) {
      failure = "the console cannot start: " + e.getMessage();
      LOG.warn("{}", failure);
    }
  }

  @Override
  public String field() {
    return "console";
  }

  @Override
  public Object status() {
    return console.map(open -> Map.of("url", open.url())).orElse(Map.of("error", failure));
  }

  @Deactivate
  void deactivate() {
    console.ifPresent(Console::close);
  }
}
