package org.lightloop.provisioning;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.lightloop.api.BadInputException;
import org.lightloop.api.Plugin;
import org.lightloop.api.control.Request;
import org.lightloop.api.settings.SettingHelp;
import org.lightloop.api.settings.Spelling;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.InvalidSyntaxException;
import org.osgi.framework.ServiceReference;

/** The {@code plugin/list} command: the installed plug-ins, with their settings. */
final class PluginCatalogue {
  /** By name, because an agent has no ND4J and should load only the device API. */
  private static final SortedMap<String, String> INTERFACES =
      new TreeMap<>(
          Map.of(
              "application", "org.lightloop.api.application.Application",
              "calibrator", "org.lightloop.api.calibration.Calibrator",
              "driver", "org.lightloop.api.device.Driver",
              "model", "org.lightloop.api.model.Model",
              "strategy", "org.lightloop.api.strategy.Strategy"));

  private final BundleContext context;

  private record Entry(String kind, String name, Bundle bundle, Class<? extends Record> settings) {
    Map<String, Object> toReply() {
      Map<String, Object> reply = new LinkedHashMap<>();
      reply.put("kind", kind);
      reply.put("name", name);
      reply.put("bundle", bundle.getSymbolicName());
      reply.put("version", bundle.getVersion().toString());
      reply.put("settings", SettingHelp.of(settings));
      return reply;
    }
  }

  PluginCatalogue(BundleContext context) {
    this.context = context;
  }

  List<Map<String, Object>> list(Request request) {
    Optional<String> kind = request.optionalText("kind");
    if (kind.isPresent() && !INTERFACES.containsKey(kind.get())) {
      throw new BadInputException(
          "'%s' is no kind of plug-in; the kinds are %s"
              .formatted(kind.get(), String.join(", ", INTERFACES.keySet())));
    }
    List<Entry> installed =
        kind.map(Stream::of)
            .orElseGet(INTERFACES.keySet()::stream)
            .flatMap(this::ofKind)
            .sorted(Comparator.comparing(Entry::kind).thenComparing(Entry::name))
            .toList();
    return request
        .optionalText("name")
        .map(name -> named(name, kind.orElse("plug-in"), installed))
        .orElse(installed)
        .stream()
        .map(Entry::toReply)
        .toList();
  }

  private static List<Entry> named(String name, String kind, List<Entry> installed) {
    List<Entry> matches = installed.stream().filter(entry -> entry.name.equals(name)).toList();
    if (matches.isEmpty()) {
      throw new BadInputException(
          "no installed bundle has the %s '%s'%s"
              .formatted(
                  kind,
                  name,
                  Spelling.nearest(name, installed.stream().map(Entry::name).toList())
                      .map(nearest -> "; the nearest is '" + nearest + "'")
                      .orElse("")));
    }
    return matches;
  }

  private Stream<Entry> ofKind(String kind) {
    try {
      ServiceReference<?>[] services = context.getServiceReferences(INTERFACES.get(kind), null);
      return Stream.ofNullable(services).flatMap(Stream::of).flatMap(it -> entry(kind, it));
    } catch (InvalidSyntaxException e) {
      throw new IllegalStateException("there is no filter to be wrong", e);
    }
  }

  /** Empty if a swap has just taken the service away. */
  private Stream<Entry> entry(String kind, ServiceReference<?> service) {
    Bundle bundle = service.getBundle();
    try {
      return bundle != null && context.getService(service) instanceof Plugin<?> plugin
          ? Stream.of(new Entry(kind, plugin.name(), bundle, plugin.settingsType()))
          : Stream.empty();
    } finally {
      context.ungetService(service);
    }
  }
}
