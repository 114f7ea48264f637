package org.lightloop.launcher.cli;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.lightloop.api.BadInputException;
import org.lightloop.launcher.doctor.Finding;
import org.lightloop.launcher.host.Host;
import org.lightloop.launcher.host.HostLog;
import org.lightloop.mqtt.client.CommandFailedException;

/**
 * Asks the home's controller, or starts one for a moment, about its broker, bundles and devices.
 */
final class ControllerChecks {
  private ControllerChecks() {}

  static List<Finding> all(Places places) throws IOException, InterruptedException {
    ByteArrayOutputStream said = new ByteArrayOutputStream();
    PrintStream stream = new PrintStream(said, true, StandardCharsets.UTF_8);
    String seeLog = "The log is " + HostLog.file(places.home()) + ".";
    try (Session session =
        new Session(places, new Terminal(stream, stream, false, false), Access.BRIEF)) {
      session.open();
      Fields status = Fields.of(session.call("status", Map.of()));
      List<Finding> findings = new ArrayList<>();
      findings.add(
          Finding.ok(
              "controller",
              session.hostsController()
                  ? "none is running; one starts"
                  : "process " + status.text("pid") + " answers"));
      Fields broker = status.object("broker");
      findings.add(
          Finding.ok(
              "broker",
              (broker.flag("embedded") ? "embedded, at " : "outside, at ") + broker.text("url")));
      List<?> bundles = (List<?>) session.call("bundle/list", Map.of());
      // A bundle that cannot even be installed is not in the list, but its host has said so.
      List<String> faults =
          session.hostsController()
              ? said.toString(StandardCharsets.UTF_8)
                  .lines()
                  .filter(line -> line.contains(Host.DID_NOT_START))
                  .toList()
              : inactive(bundles);
      faults.forEach(
          fault ->
              findings.add(
                  Finding.warning(
                      "bundles",
                      fault,
                      "Mend it and run 'lightloop bundle install JAR', or run 'lightloop bundle"
                          + " remove NAME'.")));
      if (faults.isEmpty()) {
        findings.add(Finding.ok("bundles", "all " + bundles.size() + " are active"));
      }
      status.list("benches").forEach(bench -> findings.addAll(offlineDevices(Fields.of(bench))));
      return findings;
    } catch (BadInputException | IllegalStateException | CommandFailedException e) {
      return List.of(
          Finding.problem(
              "controller",
              String.valueOf(e.getMessage()),
              "Mend what the message names. The broker's settings are in %s. %s"
                  .formatted(places.home().resolve("controller.yaml"), seeLog)));
    }
  }

  private static List<String> inactive(List<?> bundles) {
    return bundles.stream()
        .map(Fields::of)
        .filter(bundle -> !bundle.text("state").equals("ACTIVE"))
        .map(
            bundle ->
                "the bundle %s is %s, not ACTIVE"
                    .formatted(bundle.text("name"), bundle.text("state")))
        .toList();
  }

  private static List<Finding> offlineDevices(Fields bench) {
    return bench.list("devices").stream()
        .map(Fields::of)
        .filter(
            device ->
                device.text("state").equals("offline")
                    && !device.text("detail").matches("closed|swapping"))
        .map(
            device ->
                Finding.warning(
                    "devices",
                    "'%s' of the bench '%s' is offline: %s"
                        .formatted(device.text("role"), bench.text("name"), device.text("message")),
                    "Check its power, cable, driver and agent. The controller tries it again by"
                        + " itself."))
        .toList();
  }
}
