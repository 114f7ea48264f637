package org.lightloop.launcher.doctor;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Whether this user may open the instruments that are plugged into a Linux machine. It opens none.
 *
 * @param root holds {@code dev} and {@code sys}
 * @param usable whether a device file can be read and written
 */
public record DevicePermissions(Path root, Predicate<Path> usable) {
  private static final String CHECK = "permissions";
  private static final Pattern PORT = Pattern.compile("(ttyUSB|ttyACM|usbtmc|spidev)[\\d.]+");
  private static final Pattern MAKER =
      Pattern.compile("(?i).*(photometrics|vialux|prophesee|centuryarks).*");

  public static DevicePermissions ofThisUser() {
    return new DevicePermissions(
        Path.of("/"), file -> Files.isReadable(file) && Files.isWritable(file));
  }

  public List<Finding> all() {
    try {
      List<Finding> findings = new ArrayList<>();
      for (Path file : entries(root.resolve("dev"))) {
        if (PORT.matcher(file.getFileName().toString()).matches()) {
          findings.add(check(file, "", portAdvice(file)));
        }
      }
      for (Path device : entries(root.resolve("sys/bus/usb/devices"))) {
        if (isInstrument(device)) {
          findings.add(usb(device));
        }
      }
      if (findings.isEmpty() && Files.isDirectory(root.resolve("sys"))) {
        findings.add(Finding.ok(CHECK, "no serial, SPI or USB instrument is plugged in"));
      }
      return findings;
    } catch (IOException | NumberFormatException e) {
      return List.of(
          Finding.warning(
              CHECK,
              "the devices cannot be listed: " + e,
              "Run the doctor again, while nothing is being plugged in."));
    }
  }

  private Finding check(Path file, String name, String advice) {
    String device = name.isEmpty() ? file.toString() : "%s (%s)".formatted(file, name);
    return usable.test(file)
        ? Finding.ok(CHECK, "you may open " + device)
        : Finding.warning(CHECK, "you may not open " + device, advice);
  }

  private static String portAdvice(Path file) {
    String kind = file.getFileName().toString().replaceAll("[\\d.]", "");
    return !kind.startsWith("tty")
        ? udevAdvice("KERNEL==\"" + kind + "*\"")
        : "Join its group, which 'ls -l' shows, as in 'sudo usermod -aG dialout $USER', and log in"
            + " again.";
  }

  private static String udevAdvice(String match) {
    return "Put the line '%s, GROUP=\"dialout\", MODE=\"0660\"' in /etc/udev/rules.d/70-lightloop.rules, join that group, and plug the device in again."
        .formatted(match);
  }

  private Finding usb(Path device) throws IOException {
    String node =
        String.format(
            Locale.ROOT,
            "dev/bus/usb/%03d/%03d",
            Integer.parseInt(fact(device, "busnum")),
            Integer.parseInt(fact(device, "devnum")));
    return check(
        root.resolve(node),
        (fact(device, "manufacturer") + " " + fact(device, "product")).strip(),
        udevAdvice(
            "SUBSYSTEM==\"usb\", ATTR{idVendor}==\"%s\"".formatted(fact(device, "idVendor"))));
  }

  /** From a maker that a driver is for, or a camera with the interface class of USB3 Vision. */
  private static boolean isInstrument(Path device) throws IOException {
    for (Path part : entries(device)) {
      if (part.getFileName().toString().contains(":")
          && fact(part, "bInterfaceClass").equals("ef")
          && fact(part, "bInterfaceSubClass").equals("05")) {
        return true;
      }
    }
    return MAKER.matcher(fact(device, "manufacturer")).matches();
  }

  private static String fact(Path folder, String name) throws IOException {
    Path file = folder.resolve(name);
    return Files.isRegularFile(file) ? Files.readString(file).strip() : "";
  }

  private static List<Path> entries(Path folder) throws IOException {
    if (!Files.isDirectory(folder)) {
      return List.of();
    }
    try (Stream<Path> files = Files.list(folder)) {
      return files.sorted().toList();
    }
  }
}
