package org.lightloop.provisioning;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.lightloop.api.BadInputException;
import org.lightloop.api.control.Command;
import org.lightloop.api.control.Request;
import org.lightloop.provisioning.inventory.Feature;
import org.osgi.framework.Bundle;

/** The {@code bundle/*} and {@code feature/*} commands. */
final class ProvisioningCommands {
  private final Provisioner provisioner;

  ProvisioningCommands(Provisioner provisioner) {
    this.provisioner = provisioner;
  }

  List<Command> all() {
    return List.of(
        Command.of("bundle/list", _ -> listBundles()),
        swap("bundle/install", this::install),
        swap("bundle/adopt", request -> provisioner.adopt(request.path("jar"))),
        swap("bundle/update", this::update),
        swap("bundle/remove", request -> provisioner.remove(request.text("name"))),
        Command.of("feature/list", _ -> listFeatures()),
        swap("feature/install", request -> provisioner.installFeature(request.text("name"))),
        swap("feature/remove", request -> provisioner.removeFeature(request.text("name"))));
  }

  private static Command swap(String name, Function<Request, Provisioner.Outcome> action) {
    return Command.of(name, request -> action.apply(request).toReply());
  }

  private Provisioner.Outcome install(Request request) {
    return givesJar(request)
        ? provisioner.install(request.path("jar"), request.path("jar"))
        : provisioner.restore(request.text("name"));
  }

  private Provisioner.Outcome update(Request request) {
    return givesJar(request)
        ? provisioner.update(request.path("jar"))
        : provisioner.reload(request.text("name"));
  }

  private static boolean givesJar(Request request) {
    boolean jar = request.optionalText("jar").isPresent();
    if (jar == request.optionalText("name").isPresent()) {
      throw new BadInputException("the request needs either 'jar' or 'name'");
    }
    return jar;
  }

  private List<Map<String, Object>> listBundles() {
    return provisioner.bundles().stream().map(ProvisioningCommands::describe).toList();
  }

  private static Map<String, Object> describe(Bundle bundle) {
    Map<String, Object> row = new LinkedHashMap<>();
    row.put("name", bundle.getSymbolicName());
    row.put("version", bundle.getVersion().toString());
    row.put(
        "state",
        switch (bundle.getState()) {
          case Bundle.ACTIVE -> "ACTIVE";
          case Bundle.STARTING -> "STARTING";
          case Bundle.STOPPING -> "STOPPING";
          case Bundle.RESOLVED -> "RESOLVED";
          case Bundle.INSTALLED -> "INSTALLED";
          default -> "UNINSTALLED";
        });
    return row;
  }

  private List<Map<String, Object>> listFeatures() {
    Set<String> present = provisioner.bundleNames();
    Set<String> removed = provisioner.removedFeatures();
    List<Map<String, Object>> rows = new ArrayList<>();
    for (Feature feature : provisioner.features()) {
      List<String> names = feature.bundleNames();
      String wholeOrPart =
          present.containsAll(names) || !provisioner.loads(feature) ? "installed" : "partial";
      Map<String, Object> row = new LinkedHashMap<>();
      row.put("name", feature.name());
      row.put("state", removed.contains(feature.name()) ? "removed" : wholeOrPart);
      row.put("bundles", names);
      rows.add(row);
    }
    return rows;
  }
}
