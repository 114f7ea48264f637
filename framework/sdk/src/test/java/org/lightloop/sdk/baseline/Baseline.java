package org.lightloop.sdk.baseline;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;

/** The exported packages at one time, and their form as text. */
record Baseline(List<ApiPackage> packages) {
  private static final String HEADER =
      "# Lightloop's API, format 1. docs/writing-a-bundle.md says how to renew this file.";

  Baseline {
    packages = packages.stream().sorted(Comparator.comparing(ApiPackage::name)).toList();
  }

  static Baseline parse(String text) {
    assertEquals(HEADER, text.lines().findFirst().orElse(""), "the baseline has another format");
    List<ApiPackage> packages = new ArrayList<>();
    SortedSet<String> promises = new TreeSet<>();
    for (String line : text.lines().skip(1).filter(it -> !it.isBlank()).toList()) {
      if (line.startsWith("    ")) {
        promises.add(line.substring(4));
      } else if (line.startsWith("  ")) {
        promises = new TreeSet<>();
        packages.getLast().types().put(line.strip(), promises);
      } else {
        packages.add(ApiPackage.of(line.split(" ")[0], line.split(" ")[1]));
      }
    }
    return new Baseline(packages);
  }

  String text() {
    StringBuilder text = new StringBuilder(HEADER + "\n");
    for (ApiPackage each : packages) {
      text.append("\n" + each.name() + " " + each.version() + "\n");
      each.types()
          .forEach(
              (type, promises) -> {
                text.append("  " + type + "\n");
                promises.forEach(line -> text.append("    " + line + "\n"));
              });
    }
    return text.toString();
  }

  /** What a bundle that was built against {@code earlier} would miss here. */
  List<String> breaks(Baseline earlier) {
    return earlier.packages.stream()
        .flatMap(
            before ->
                find(before.name())
                    .map(now -> now.breaks(before))
                    .orElse(List.of(before.name() + " is no longer exported"))
                    .stream())
        .toList();
  }

  /** This API with the versions that its changes since {@code earlier} call for. */
  Baseline versionedAfter(Baseline earlier) {
    return new Baseline(
        packages.stream()
            .map(now -> earlier.find(now.name()).map(now::versionedAfter).orElse(now))
            .toList());
  }

  Optional<ApiPackage> find(String name) {
    return packages.stream().filter(each -> each.name().equals(name)).findFirst();
  }
}
