package org.lightloop.sdk.baseline;

import java.io.IOException;
import java.lang.classfile.AnnotationValue;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.lang.reflect.AccessFlag;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * One exported package.
 *
 * @param types the {@link Promises} of each public type
 */
record ApiPackage(String name, int major, int minor, SortedMap<String, SortedSet<String>> types) {
  /** With no types yet. The third number of a version promises nothing. */
  static ApiPackage of(String name, String version) {
    String[] numbers = version.split("\\.");
    return new ApiPackage(
        name, Integer.parseInt(numbers[0]), Integer.parseInt(numbers[1]), new TreeMap<>());
  }

  /** The exported packages in a tree of class files. */
  static List<ApiPackage> allIn(Path classes) throws IOException {
    List<ApiPackage> exported = new ArrayList<>();
    try (Stream<Path> files = Files.walk(classes)) {
      for (Path file : files.filter(it -> it.endsWith("package-info.class")).toList()) {
        ClassModel info = ClassFile.of().parse(file);
        if (Promises.annotation(info, "Export").isPresent()) {
          exported.add(read(info, file.getParent()));
        }
      }
    }
    return exported;
  }

  private static ApiPackage read(ClassModel info, Path folder) throws IOException {
    String name = info.thisClass().asSymbol().packageName();
    AnnotationValue version =
        Promises.annotation(info, "Version")
            .orElseThrow(() -> new AssertionError(name + " is exported without a @Version"))
            .elements()
            .getFirst()
            .value();
    ApiPackage found = of(name, ((AnnotationValue.OfString) version).stringValue());
    try (Stream<Path> files = Files.list(folder)) {
      for (Path file : files.filter(it -> it.toString().endsWith(".class")).toList()) {
        ClassModel type = ClassFile.of().parse(file);
        if (type.flags().has(AccessFlag.PUBLIC)) {
          found.types.put(type.thisClass().asSymbol().displayName(), new Promises(type).lines());
        }
      }
    }
    // A public type within a hidden one is hidden too.
    Set<String> names = Set.copyOf(found.types.keySet());
    found.types.keySet().removeIf(type -> !names.contains(type.replaceFirst("\\$.*", "")));
    return found;
  }

  String version() {
    return major + "." + minor + ".0";
  }

  /** What a bundle that was built against {@code earlier} would miss here. */
  List<String> breaks(ApiPackage earlier) {
    List<String> breaks = new ArrayList<>();
    if (isBelow(earlier)) {
      breaks.add(name + " has a lower version than " + earlier.version());
    }
    earlier.types.forEach(
        (type, before) -> {
          String subject = name + "." + type;
          SortedSet<String> now = types.get(type);
          if (now == null) {
            breaks.add(subject + " is gone");
            return;
          }
          // A method that gains a default asks less of implementers, and offers callers as much.
          before.stream()
              .filter(line -> !now.contains(line) && !now.contains(line.replace(Promises.OWED, "")))
              .forEach(line -> breaks.add(subject + " lost '" + line + "'"));
          now.stream()
              .filter(
                  line ->
                      before.contains(Promises.OPEN) && isDemand(line) && !before.contains(line))
              .forEach(line -> breaks.add(subject + " asks its implementers for '" + line + "'"));
        });
    return breaks;
  }

  private static boolean isDemand(String line) {
    return line.startsWith(Promises.OWED) || line.startsWith(Promises.INHERITS_DUTIES);
  }

  /** This package with the version that its changes since {@code earlier} call for. */
  ApiPackage versionedAfter(ApiPackage earlier) {
    ApiPackage least =
        breaks(earlier).isEmpty()
            ? new ApiPackage(
                name, earlier.major, earlier.minor + (types.equals(earlier.types) ? 0 : 1), types)
            : new ApiPackage(name, earlier.major + 1, 0, types);
    return isBelow(least) ? least : this;
  }

  private boolean isBelow(ApiPackage other) {
    return major < other.major || (major == other.major && minor < other.minor);
  }
}
