package org.lightloop.device.monitor;

import java.io.BufferedReader;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.lightloop.api.device.DeviceException;
import org.lightloop.api.device.MissingSoftwareException;
import org.lightloop.imaging.Area;
import org.lightloop.imaging.Handle;

/**
 * The JVM that holds a {@link ScreenWindow}. Inside the controller, AWT would fix the display, the
 * scaling and the headless flag for good, keep the bundle's class loader through its threads, and
 * end the whole process when an X server goes away.
 */
final class WindowProcess implements Handle {
  /** By name, so that no class of AWT's is loaded here. */
  private static final String WINDOW = WindowProcess.class.getPackageName() + ".ScreenWindow";

  private static final List<String> FLAGS =
      List.of(
          "-Djava.awt.headless=false",
          "-Dsun.java2d.uiScale=1",
          "-Dawt.robot.gtk=false",
          "-XX:+UseSerialGC",
          "-XX:TieredStopAtLevel=1",
          "-XX:-UsePerfData",
          "-Xms16m");

  private final Path classFile;
  private final Path classes;
  private final Process process;
  private final BufferedReader replies;

  WindowProcess(MonitorSettings settings, Area area) {
    String resource = WINDOW.replace('.', '/') + ".class";
    try (InputStream code = WindowProcess.class.getResourceAsStream("/" + resource)) {
      classes = Files.createTempDirectory("lightloop-window");
      classFile = classes.resolve(resource);
      Files.createDirectories(classFile.getParent());
      try (OutputStream file = new FileOutputStream(classFile.toFile())) {
        Objects.requireNonNull(code).transferTo(file);
      }
    } catch (IOException e) {
      throw new DeviceException("cannot write to the temporary folder: " + e.getMessage(), e);
    }
    ProcessBuilder java = new ProcessBuilder(command(settings, area)).redirectErrorStream(true);
    settings.display().ifPresent(display -> java.environment().put("DISPLAY", display));
    try {
      process = java.start();
    } catch (IOException e) {
      removeClass();
      throw new DeviceException("cannot start the window's process: " + e.getMessage(), e);
    }
    replies = process.inputReader();
  }

  WindowProcess awaitReady() {
    reply();
    removeClass();
    return this;
  }

  /** Returns when the whole screen has these levels. */
  void draw(byte[] screen) {
    ask(ScreenWindow.DRAW, screen);
  }

  /** Whether the last picture is still on the screen. */
  boolean isIntact() {
    return ask(ScreenWindow.CHECK, new byte[0]).equals(ScreenWindow.DONE);
  }

  /** Any thread may call this, and more than once. */
  @Override
  public void close() {
    process.toHandle().destroyForcibly();
    process.onExit().join();
    // Only this closes the pipes, but it would wait for a write that a living child leaves unread.
    process.destroy();
    removeClass();
  }

  private List<String> command(MonitorSettings settings, Area area) {
    return Stream.of(
            List.of(Path.of(System.getProperty("java.home"), "bin", "java")),
            FLAGS,
            List.of("-cp", classes, WINDOW, settings.readBack()),
            List.of(settings.screen(), settings.width(), settings.height()),
            List.of(area.x(), area.y(), area.size().width(), area.size().height()))
        .<Object>flatMap(List::stream)
        .map(Object::toString)
        .toList();
  }

  private String ask(int request, byte[] content) {
    try {
      OutputStream out = process.getOutputStream();
      out.write(request);
      out.write(content);
      out.flush();
    } catch (IOException e) {
      throw new DeviceException("the screen's window is gone", e);
    }
    return reply();
  }

  private String reply() {
    // The JVM and Xlib print here too, and their last line says why the process ended.
    String remark = "";
    try {
      for (String line; (line = replies.readLine()) != null; remark = ": " + line.strip()) {
        if (line.startsWith(ScreenWindow.FAILED)) {
          throw new DeviceException(line.substring(ScreenWindow.FAILED.length()));
        } else if (line.startsWith(ScreenWindow.LACKS)) {
          throw new MissingSoftwareException(
              "a library that Java needs for windows (%s)"
                  .formatted(line.substring(ScreenWindow.LACKS.length())),
              "a JDK that is not headless, and on Debian libxext6, libxi6, libxrender1 and"
                  + " libxtst6");
        } else if (line.equals(ScreenWindow.DONE) || line.equals(ScreenWindow.DISTURBED)) {
          return line;
        }
      }
    } catch (IOException e) {
      throw new DeviceException("the screen's window is gone", e);
    }
    throw new DeviceException("the screen's window is gone" + remark);
  }

  private void removeClass() {
    for (Path path = classFile; path != null && path.startsWith(classes); path = path.getParent()) {
      path.toFile().delete();
    }
  }
}
