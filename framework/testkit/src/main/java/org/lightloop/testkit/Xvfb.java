package org.lightloop.testkit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.lightloop.api.device.GreyFrame;
import org.lightloop.api.device.Size;

/** An X server of the test's own, whose screens are read from its memory and not through Java. */
public final class Xvfb implements AutoCloseable {
  private final Path folder;
  private final List<String> command = new ArrayList<>();
  private Process process;
  private String display = "";

  /** Starts it with these screens, or skips the test if it is not installed. */
  public Xvfb(Path folder, Size... screens) {
    this.folder = folder;
    command.add(Programs.find("Xvfb", "xvfb"));
    for (String library : List.of("Xext.so.6", "Xi.so.6", "Xrender.so.1", "Xtst.so.6")) {
      Prerequisites.require(
          Programs.hasLibrary("lib" + library),
          "Java needs the Debian package lib"
              + library.replace(".so.", "").toLowerCase(Locale.ROOT));
    }
    command.addAll(List.of("-displayfd", "1", "-nolisten", "tcp", "-noreset", "-s", "0"));
    command.addAll(List.of("-extension", "GLX", "-fbdir", folder.toString()));
    for (int at = 0; at < screens.length; at++) {
      command.addAll(
          List.of("-screen", "" + at, screens[at].width() + "x" + screens[at].height() + "x24"));
    }
    process = launch();
    command.add(1, display);
  }

  /** The value for {@code DISPLAY}. */
  public String display() {
    return display;
  }

  /** The file, in the format of xwd, that is a screen's memory. */
  public Path memory(int screen) {
    return folder.resolve("Xvfb_screen" + screen);
  }

  /** What a screen shows now, which must be grey. */
  public GreyFrame picture(int screen) {
    try {
      ByteBuffer dump = ByteBuffer.wrap(Files.readAllBytes(memory(screen)));
      Size size = new Size(dump.getInt(20), dump.getInt(16));
      int start = dump.getInt(0) + 12 * dump.getInt(76);
      int rowBytes = dump.getInt(48);
      dump.order(ByteOrder.LITTLE_ENDIAN);
      byte[] levels = new byte[size.pixels()];
      for (int at = 0; at < levels.length; at++) {
        int colour = dump.getInt(start + at / size.width() * rowBytes + 4 * (at % size.width()));
        assertEquals((colour & 0xFF) * 0x010101, colour & 0xFFFFFF, "a pixel is not grey");
        levels[at] = (byte) colour;
      }
      return new GreyFrame(size, levels);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Makes it answer nobody until {@link #revive}. */
  public void freeze() {
    signal("STOP");
  }

  /** Thaws it, or starts it again on the same display. */
  public void revive() {
    if (process.isAlive()) {
      signal("CONT");
    } else {
      process = launch();
    }
  }

  /** Ends it, which cuts off its clients. */
  @Override
  public void close() {
    if (process.isAlive()) {
      process.destroy();
      signal("CONT");
      process.onExit().join();
    }
  }

  private void signal(String name) {
    var _ = Programs.failureOf("sh", "-c", "kill -" + name + " " + process.pid());
  }

  private Process launch() {
    Path log = folder.resolve("xvfb.log");
    try {
      Process started = new ProcessBuilder(command).redirectError(log.toFile()).start();
      String number = started.inputReader().readLine();
      assertTrue(number != null, "Xvfb did not start: " + Files.readString(log));
      display = ":" + number;
      return started;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
