package org.lightloop.provisioning;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.lightloop.api.BadInputException;
import org.lightloop.provisioning.inventory.BundleJar;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleException;
import org.osgi.framework.Constants;
import org.osgi.framework.ServiceRegistration;
import org.osgi.framework.hooks.resolver.ResolverHook;
import org.osgi.framework.hooks.resolver.ResolverHookFactory;
import org.osgi.framework.startlevel.BundleStartLevel;
import org.osgi.framework.wiring.BundleCapability;
import org.osgi.framework.wiring.BundleRequirement;
import org.osgi.framework.wiring.BundleRevision;
import org.osgi.framework.wiring.FrameworkWiring;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The framework's side of a swap: installs, resolves, starts, stops and discards bundles. */
final class Revisions {
  private static final Logger LOG = LoggerFactory.getLogger(Revisions.class);

  private final BundleContext context;
  private final FrameworkWiring wiring;
  private final ComponentCheck check;
  private final Deadline deadline;
  private long installs;

  Revisions(BundleContext context, ComponentCheck check, Deadline deadline) {
    this.context = context;
    this.wiring = context.getBundle(Constants.SYSTEM_BUNDLE_ID).adapt(FrameworkWiring.class);
    this.check = check;
    this.deadline = deadline;
  }

  List<Bundle> all() {
    return Stream.of(context.getBundles())
        .filter(bundle -> bundle.getBundleId() != Constants.SYSTEM_BUNDLE_ID)
        .toList();
  }

  /** The bundles of these names, and all that use their packages. */
  List<Bundle> withDependents(Set<String> names) {
    List<Bundle> named = all().stream().filter(it -> names.contains(it.getSymbolicName())).toList();
    return wiring.getDependencyClosure(named).stream().sorted().toList();
  }

  /** Installs beside any bundle of the same name. None of its code runs yet. */
  Bundle install(BundleJar jar) throws IOException {
    try (InputStream bytes = Files.newInputStream(jar.file())) {
      Bundle bundle = context.installBundle(jar.file().toUri() + "#" + ++installs, bytes);
      bundle.adapt(BundleStartLevel.class).setStartLevel(jar.startLevel());
      return bundle;
    } catch (BundleException e) {
      throw new BadInputException(jar.name() + " cannot be installed: " + Reasons.innermost(e), e);
    }
  }

  /** Wires the incoming bundles as if the outgoing ones were gone already. */
  void resolve(List<Bundle> incoming, List<Bundle> outgoing) {
    ServiceRegistration<ResolverHookFactory> hook =
        context.registerService(ResolverHookFactory.class, _ -> new Hiding(outgoing), null);
    try {
      if (!wiring.resolveBundles(incoming)) {
        List<Bundle> unresolved =
            incoming.stream().filter(it -> it.getState() == Bundle.INSTALLED).toList();
        UnmetNeeds needs = new UnmetNeeds(context, outgoing);
        // One that only waits for another of these has no unmet need of its own.
        unresolved.forEach(bundle -> needs.of(bundle).ifPresent(reason -> refuse(bundle, reason)));
        unresolved.forEach(Revisions::explainConflict);
      }
    } finally {
      hook.unregister();
    }
  }

  /** Only an attempt to start gives the resolver's report. */
  private static void explainConflict(Bundle unresolved) {
    try {
      unresolved.start();
    } catch (BundleException e) {
      LOG.warn("{} does not resolve", unresolved, e);
      refuse(unresolved, UnmetNeeds.CONFLICT);
    }
  }

  private static void refuse(Bundle bundle, String reason) {
    throw new BadInputException(bundle.getSymbolicName() + " cannot be used: " + reason);
  }

  void start(Bundle bundle) {
    deadline.run(bundle, "start", bundle::start);
  }

  void verify(Bundle bundle) {
    deadline.run(bundle, "start", () -> check.verify(bundle));
  }

  /** A bundle that fails as it stops is stopped all the same, and must stay replaceable. */
  void stop(Bundle bundle) {
    if (!isStuck(bundle)) {
      tolerating(() -> deadline.run(bundle, "stop", bundle::stop));
    }
  }

  /** Uninstalls and refreshes, which is what frees the class loaders. */
  void discard(List<Bundle> bundles) {
    if (bundles.isEmpty()) {
      return;
    }
    for (Bundle bundle : bundles) {
      if (isStuck(bundle)) {
        Thread.ofPlatform().name("lightloop-swap").daemon().start(() -> uninstallWhenFree(bundle));
      } else {
        tolerating(() -> deadline.run(bundle, "leave", bundle::uninstall));
      }
    }
    CompletableFuture<Boolean> refreshed = new CompletableFuture<>();
    wiring.refreshBundles(
        bundles.stream().filter(bundle -> bundle.getState() == Bundle.UNINSTALLED).toList(),
        _ -> refreshed.complete(true));
    refreshed.completeOnTimeout(false, deadline.limit().toMillis(), TimeUnit.MILLISECONDS).join();
  }

  /** Its own code is still running past a deadline. Any change to it waits until that returns. */
  private static boolean isStuck(Bundle bundle) {
    return (bundle.getState() & (Bundle.STARTING | Bundle.STOPPING)) != 0;
  }

  private static void uninstallWhenFree(Bundle stuck) {
    try {
      stuck.uninstall();
    } catch (BundleException | IllegalStateException e) {
      LOG.warn("{} cannot be uninstalled: {}", stuck, e.toString());
    }
  }

  private static void tolerating(Runnable step) {
    try {
      step.run();
    } catch (RuntimeException e) {
      LOG.warn("{}", e.getMessage(), e);
    }
  }

  private record Hiding(List<Bundle> hidden) implements ResolverHook {
    @Override
    public void filterResolvable(Collection<BundleRevision> candidates) {}

    @Override
    public void filterSingletonCollisions(
        BundleCapability singleton, Collection<BundleCapability> collisions) {
      collisions.removeIf(this::isHidden);
    }

    @Override
    public void filterMatches(BundleRequirement need, Collection<BundleCapability> candidates) {
      if (!hidden.contains(need.getRevision().getBundle())) {
        candidates.removeIf(this::isHidden);
      }
    }

    @Override
    public void end() {}

    private boolean isHidden(BundleCapability capability) {
      return hidden.contains(capability.getRevision().getBundle());
    }
  }
}
