package org.lightloop.provisioning;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Turns the framework's failures into sentences for someone who has not written the bundle. */
final class Reasons {
  private static final Pattern MISSING_CLASS =
      Pattern.compile(
          "java\\.lang\\.(?:ClassNotFoundException|NoClassDefFoundError): ([\\w.$/]+)(?: not found"
              + " by .*)?");
  private static final Pattern NEWER_CLASS =
      Pattern.compile("UnsupportedClassVersionError.*?class file version (\\d+)");
  private static final Pattern OTHER_API =
      Pattern.compile(
          "java\\.lang\\.(?:NoSuchMethod|NoSuchField|AbstractMethod)Error.*org\\.lightloop\\..*");
  private static final int CLASS_FILE_OF_JAVA_0 = 44;

  private Reasons() {}

  static String newerJava(String built) {
    return "it was built for Java %s, and this controller runs Java %d. Build it again with maven.compiler.release set to %2$d"
        .formatted(built, Runtime.version().feature());
  }

  /** Adds the cure to a failure that comes from how the bundle was built. */
  private static String explained(String failure) {
    Matcher missing = MISSING_CLASS.matcher(failure);
    Matcher newer = NEWER_CLASS.matcher(failure);
    if (missing.matches()) {
      return "the class %s is missing. Add its library to the dependencies in the bundle's pom.xml, and build it again"
          .formatted(missing.group(1).replace('/', '.'));
    } else if (newer.find()) {
      return newerJava(Integer.toString(Integer.parseInt(newer.group(1)) - CLASS_FILE_OF_JAVA_0));
    }
    return OTHER_API.matcher(failure).matches()
        ? failure + ". Build the bundle again against this version of Lightloop"
        : failure;
  }

  /** The innermost cause, which is the plug-in's own complaint. */
  static String innermost(Throwable failure) {
    Throwable cause = failure;
    while (cause.getCause() != null) {
      cause = cause.getCause();
    }
    return explained(cause.toString());
  }

  /** The same for a stack trace that is already text. */
  static String innermost(String stackTrace) {
    return stackTrace
        .substring(stackTrace.lastIndexOf("\nCaused by: ") + 1)
        .replaceFirst("^Caused by: ", "")
        .lines()
        .findFirst()
        .map(Reasons::explained)
        .orElse("no reason was given");
  }
}
