package org.lightloop.provisioning;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.BundleException;

/** Turns the framework's failures into sentences for someone who has not written the bundle. */
final class Reasons {
  private static final Pattern MISSING_PACKAGE =
      Pattern.compile("\\(osgi\\.wiring\\.package=([\\w.]+)\\)(?:\\(version>=([\\w.]+)\\))?");
  private static final Pattern MISSING_JAVA =
      Pattern.compile("\\(osgi\\.ee=JavaSE\\)\\(version=([\\d.]+)\\)");

  private Reasons() {}

  static String unresolved(BundleException failure) {
    String report = String.valueOf(failure.getMessage());
    Matcher java = MISSING_JAVA.matcher(report);
    if (java.find()) {
      return "it was built for Java %s, and this controller runs Java %d"
          .formatted(java.group(1), Runtime.version().feature());
    }
    // The report follows a chain of bundles, and what is really missing comes last.
    return MISSING_PACKAGE
        .matcher(report)
        .results()
        .reduce((_, later) -> later)
        .map(match -> missingPackage(match.group(1), match.group(2)))
        .orElse(report);
  }

  private static String missingPackage(String name, @Nullable String version) {
    String cure =
        name.startsWith("org.lightloop.")
            ? "Rebuild it against this version of Lightloop"
            : "Install the library's bundle first, or build the library into this one";
    return "it needs the package %s%s, which no installed bundle provides. %s"
        .formatted(name, version == null ? "" : " (version " + version + ")", cure);
  }

  /** The innermost cause, which is the plug-in's own complaint. */
  static String innermost(Throwable failure) {
    Throwable cause = failure;
    while (cause.getCause() != null) {
      cause = cause.getCause();
    }
    return cause.toString();
  }

  /** The same for a stack trace that is already text. */
  static String innermost(String stackTrace) {
    return stackTrace
        .substring(stackTrace.lastIndexOf("\nCaused by: ") + 1)
        .replaceFirst("^Caused by: ", "")
        .lines()
        .findFirst()
        .orElse("no reason was given");
  }
}
