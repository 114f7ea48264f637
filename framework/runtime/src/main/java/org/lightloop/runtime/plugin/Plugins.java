package org.lightloop.runtime.plugin;

import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import org.lightloop.api.Plugin;
import org.lightloop.api.application.Application;
import org.lightloop.api.calibration.Calibrator;
import org.lightloop.api.data.DataFiles;
import org.lightloop.api.model.Budget;
import org.lightloop.api.model.Model;
import org.lightloop.api.report.ReportRenderer;
import org.lightloop.api.settings.Spelling;
import org.lightloop.api.strategy.Strategy;

/** The services of plug-in bundles, which come and go. Callers keep them no longer than a swap. */
public final class Plugins {
  private final List<Entry> entries = new CopyOnWriteArrayList<>();
  private final AtomicInteger generation = new AtomicInteger();

  private record Entry(Object service, String bundle, String version) {}

  public void add(Object service, String bundle, String version) {
    entries.add(new Entry(service, bundle, version));
    generation.incrementAndGet();
  }

  public void remove(Object service) {
    entries.removeIf(entry -> entry.service == service);
    generation.incrementAndGet();
  }

  /** Rises whenever a service comes or goes. */
  public int generation() {
    return generation.get();
  }

  public <T> List<T> all(Class<T> type) {
    return entries.stream()
        .map(Entry::service)
        .filter(type::isInstance)
        .map(type::cast)
        .distinct()
        .toList();
  }

  public Model<?> model(String name) {
    return named(Model.class, name);
  }

  public Strategy<?> strategy(String name) {
    return named(Strategy.class, name);
  }

  public Application<?> application(String name) {
    return named(Application.class, name);
  }

  public Calibrator<?> calibrator(String name) {
    return named(Calibrator.class, name);
  }

  public Budget<?> budget(String name) {
    return named(Budget.class, name);
  }

  public DataFiles files() {
    return only(DataFiles.class, "reads and writes data files");
  }

  public ReportRenderer renderer() {
    return only(ReportRenderer.class, "draws reports");
  }

  /** The version of each bundle that offers a service which passes {@code test}, by name. */
  public SortedMap<String, String> bundles(Predicate<Object> test) {
    SortedMap<String, String> versions = new TreeMap<>();
    entries.stream()
        .filter(entry -> test.test(entry.service))
        .forEach(entry -> versions.put(entry.bundle, entry.version));
    return versions;
  }

  /** The refusal for a name that is not among the {@code installed} ones of its kind. */
  public static MissingPluginException missing(
      String kind, String name, Collection<String> installed) {
    String advice =
        Spelling.nearest(name, installed)
            .map(
                nearest ->
                    "the nearest is '%s' (installed: %s)"
                        .formatted(nearest, String.join(", ", new TreeSet<>(installed))))
            .orElse("install the bundle that provides it");
    return new MissingPluginException(
        "no installed bundle has the %s '%s'; %s".formatted(kind, name, advice));
  }

  private <T extends Plugin<?>> T named(Class<T> type, String name) {
    List<T> installed = all(type);
    String kind = type.getSimpleName().toLowerCase(Locale.ROOT);
    List<T> matches = installed.stream().filter(each -> each.name().equals(name)).toList();
    if (matches.isEmpty()) {
      throw missing(kind, name, installed.stream().map(each -> each.name()).toList());
    } else if (matches.size() > 1) {
      throw new MissingPluginException(
          "several bundles have a %s named '%s' (%s); remove all but one"
              .formatted(kind, name, String.join(", ", bundles(matches::contains).keySet())));
    }
    return matches.getFirst();
  }

  private <T> T only(Class<T> type, String job) {
    return all(type).stream()
        .findFirst()
        .orElseThrow(() -> new MissingPluginException("no installed bundle " + job));
  }
}
