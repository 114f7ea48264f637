package org.lightloop.launcher.doctor;

import java.lang.foreign.Arena;
import java.lang.foreign.SymbolLookup;
import java.util.List;

/**
 * A library that a driver needs and Lightloop may not ship.
 *
 * @param file the name that the driver looks for unless its setting {@code library} gives another
 */
public record VendorLibrary(String driver, String file, String install) {
  /** Those that exist for this system. */
  public static List<VendorLibrary> forSystem(String system) {
    String aravis = "Aravis 0.8.22 or later";
    String pvcam = "PVCAM from Teledyne Photometrics";
    if (system.startsWith("Windows")) {
      return List.of(
          new VendorLibrary("aravis", "libaravis-0.8-0.dll", aravis),
          new VendorLibrary("pvcam", "pvcam64.dll", pvcam),
          new VendorLibrary("alp", "alp4395.dll", "ALP-4.3 from ViALUX"));
    } else if (system.startsWith("Mac")) {
      return List.of(new VendorLibrary("aravis", "libaravis-0.8.0.dylib", aravis));
    }
    return List.of(
        new VendorLibrary("aravis", "libaravis-0.8.so.0", aravis + " (on Debian, libaravis-0.8-0)"),
        new VendorLibrary("pvcam", "libpvcam.so.2", pvcam));
  }

  /** Loads it for good, as unloading one that has started a thread crashes the process. */
  public Finding check() {
    try {
      SymbolLookup.libraryLookup(file, Arena.global());
      return Finding.ok("libraries", "%s loads, for the driver '%s'".formatted(file, driver));
    } catch (IllegalArgumentException e) {
      return Finding.note(
          "libraries",
          "%s does not load".formatted(file),
          "For the driver '%s', install %s, or give its path as the device's 'library'."
              .formatted(driver, install));
    }
  }
}
