package org.lightloop.provisioning;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.Constants;
import org.osgi.framework.Version;
import org.osgi.framework.namespace.BundleNamespace;
import org.osgi.framework.namespace.ExecutionEnvironmentNamespace;
import org.osgi.framework.namespace.NativeNamespace;
import org.osgi.framework.namespace.PackageNamespace;
import org.osgi.framework.wiring.BundleCapability;
import org.osgi.framework.wiring.BundleRequirement;
import org.osgi.framework.wiring.BundleRevision;
import org.osgi.framework.wiring.FrameworkWiring;

/**
 * Says what a bundle that does not resolve lacks, and what to do about it.
 *
 * @param leaving bundles that a swap takes away, and which therefore provide nothing
 */
public record UnmetNeeds(BundleContext context, List<Bundle> leaving) {
  /** For a bundle whose needs can each be met, but not all at once. */
  static final String CONFLICT =
      "it and another bundle need different versions of one library. Build the library into this"
          + " one, as a dependency in its pom.xml; the log has the details";

  private static final Pattern LEAST_VERSION = Pattern.compile("(?<!!)\\(version>?=([\\w.-]+)\\)");
  private static final Pattern LIGHTLOOP =
      Pattern.compile("org\\.lightloop\\.(api|compute)(\\..+)?");

  /** Empty if something installed offers each thing that it needs. */
  public Optional<String> of(Bundle bundle) {
    return bundle.adapt(BundleRevision.class).getDeclaredRequirements(null).stream()
        .filter(need -> isMandatory(need) && !isOffered(need))
        // A wrong Java or Lightloop comes first, since it may be the cause of the rest.
        .min(
            Comparator.comparing((BundleRequirement need) -> !isJava(need))
                .thenComparing(need -> !LIGHTLOOP.matcher(subject(need)).matches()))
        .map(this::explain);
  }

  private static boolean isMandatory(BundleRequirement need) {
    Map<String, String> directives = need.getDirectives();
    return directives.getOrDefault("resolution", "mandatory").equals("mandatory")
        && directives.getOrDefault("effective", "resolve").equals("resolve");
  }

  private static boolean isJava(BundleRequirement need) {
    return need.getNamespace()
        .equals(ExecutionEnvironmentNamespace.EXECUTION_ENVIRONMENT_NAMESPACE);
  }

  private boolean isOffered(BundleRequirement need) {
    return context
        .getBundle(Constants.SYSTEM_BUNDLE_ID)
        .adapt(FrameworkWiring.class)
        .findProviders(need)
        .stream()
        .anyMatch(offer -> !leaving.contains(offer.getRevision().getBundle()));
  }

  private String explain(BundleRequirement need) {
    if (isJava(need)) {
      return Reasons.newerJava(leastVersion(need).orElse("of another kind"));
    }
    return switch (need.getNamespace()) {
      case PackageNamespace.PACKAGE_NAMESPACE -> missingPackage(subject(need), leastVersion(need));
      case BundleNamespace.BUNDLE_NAMESPACE ->
          "it needs the bundle %s, which is not installed in a version that it accepts. Install that first"
              .formatted(subject(need));
      case NativeNamespace.NATIVE_NAMESPACE ->
          "it has no native code for %s on %s. Get a build for this system, or install it on an agent that it was built for"
              .formatted(System.getProperty("os.name"), System.getProperty("os.arch"));
      default ->
          "it needs the OSGi facility '%s' (%s), which no installed bundle provides. Install a bundle that does, or build it as a project of 'lightloop bundle new'"
              .formatted(subject(need), need.getNamespace());
    };
  }

  private String missingPackage(String name, Optional<String> least) {
    Optional<Version> present = newestInstalled(name);
    String wanted = "the package " + name + least.map(version -> " " + version).orElse("");
    String found = present.map(version -> "this one has " + version).orElse("this one lacks it");
    if (LIGHTLOOP.matcher(name).matches()) {
      boolean older =
          present.isPresent()
              && least.isPresent()
              && present.get().compareTo(Version.parseVersion(least.get())) > 0;
      return "it was built for %s Lightloop: it needs %s, and %s. Build it again against this installation%s"
          .formatted(
              older ? "an older" : present.isPresent() ? "a newer" : "another",
              wanted,
              found,
              older ? "" : ", or update Lightloop");
    }
    return "it needs %s, %s. Install that library's bundle first, or build the library into this one, as a dependency in its pom.xml"
        .formatted(
            wanted,
            present
                .map(version -> "and the version here is " + version)
                .orElse("which no installed bundle provides"));
  }

  private Optional<Version> newestInstalled(String packageName) {
    return Stream.of(context.getBundles())
        .filter(bundle -> !leaving.contains(bundle))
        .map(bundle -> bundle.adapt(BundleRevision.class))
        .filter(Objects::nonNull)
        .flatMap(it -> it.getDeclaredCapabilities(PackageNamespace.PACKAGE_NAMESPACE).stream())
        .map(BundleCapability::getAttributes)
        .filter(offer -> packageName.equals(offer.get(PackageNamespace.PACKAGE_NAMESPACE)))
        .map(offer -> Version.parseVersion(String.valueOf(offer.get(Constants.VERSION_ATTRIBUTE))))
        .max(Comparator.naturalOrder());
  }

  /** By convention, the attribute that names what is needed is called as its namespace is. */
  private static String subject(BundleRequirement need) {
    Pattern name = Pattern.compile("\\(" + Pattern.quote(need.getNamespace()) + "=([^)]+)\\)");
    return find(name, need).orElse(need.getNamespace());
  }

  private static Optional<String> leastVersion(BundleRequirement need) {
    return find(LEAST_VERSION, need).filter(version -> !version.equals("0.0.0"));
  }

  private static Optional<String> find(Pattern group, BundleRequirement need) {
    return group
        .matcher(need.getDirectives().getOrDefault("filter", ""))
        .results()
        .findFirst()
        .map(match -> match.group(1));
  }
}
