package org.lightloop.launcher.cli;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.lightloop.api.BadInputException;
import org.lightloop.launcher.doctor.DevicePermissions;
import org.lightloop.launcher.doctor.Finding;
import org.lightloop.launcher.doctor.HomeChecks;
import org.lightloop.launcher.doctor.JvmChecks;
import org.lightloop.launcher.doctor.Nd4jCheck;
import org.lightloop.launcher.doctor.VendorLibrary;
import org.lightloop.provisioning.inventory.Feature;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Checks the machine and the home. What may crash or hang is tried in a process of its own. */
@Command(name = "doctor", description = "Check this machine and home, and say what to mend.")
final class DoctorCommand implements Subcommand {
  private static final Duration TRIAL_LIMIT = Duration.ofMinutes(2);

  enum Trial {
    ND4J("Use an archive for this platform, and try OPENBLAS_CORETYPE=Haswell."),
    CONTROLLER(
        "Read logs/lightloop.log in the home. If a controller hangs, kill it; its runs can be"
            + " resumed."),
    LIBRARIES("Install the vendors' libraries again, in their versions for this system.");

    final String advice;

    Trial(String advice) {
      this.advice = advice;
    }
  }

  @Option(names = "--trial", hidden = true)
  @Nullable Trial trial;

  @Override
  public void run(Places places, Terminal terminal) throws IOException, InterruptedException {
    List<Finding> findings = trial == null ? examine(places) : carryOut(trial, places);
    long problems = findings.stream().filter(it -> it.level() == Finding.Level.PROBLEM).count();
    terminal.result(
        new TreeMap<>(
            Map.of(
                "ok", problems == 0, "findings", findings.stream().map(Finding::toJson).toList())),
        () -> describe(findings));
    if (problems > 0) {
      throw new IllegalStateException(
          problems == 1 ? "there is a problem" : "there are " + problems + " problems");
    }
  }

  private static List<Finding> examine(Places places) throws IOException, InterruptedException {
    List<Finding> findings = new ArrayList<>(JvmChecks.all());
    findings.add(installation(places.installation()));
    findings.addAll(new HomeChecks(places.home()).all());
    if (Feature.isIn(places.installation(), Feature.CORE)) {
      // A controller that started while its port is taken would move, and lose its agents.
      boolean mayStart =
          findings.stream()
              .noneMatch(
                  it ->
                      it.level() == Finding.Level.PROBLEM
                          || (it.check().equals("ports") && it.level() != Finding.Level.OK));
      findings.addAll(apart(Trial.ND4J));
      findings.addAll(
          mayStart
              ? apart(Trial.CONTROLLER)
              : List.of(
                  Finding.note(
                      "controller", "not tried", "Mend what is above, and run the doctor again.")));
    }
    findings.addAll(apart(Trial.LIBRARIES));
    findings.addAll(DevicePermissions.ofThisUser().all());
    return findings;
  }

  private static Finding installation(Path folder) {
    try {
      boolean controller = Feature.readAll(folder).containsKey(Feature.CORE);
      return Finding.ok("installation", folder + (controller ? "" : ", for an agent"));
    } catch (IOException | BadInputException e) {
      return Finding.problem(
          "installation",
          "%s is damaged: %s".formatted(folder, e.getMessage()),
          "Unpack the archive again, or in a checkout run 'mvn clean'.");
    }
  }

  private static List<Finding> carryOut(Trial trial, Places places)
      throws IOException, InterruptedException {
    return switch (trial) {
      case ND4J -> List.of(Nd4jCheck.run());
      case CONTROLLER -> ControllerChecks.all(places);
      case LIBRARIES ->
          VendorLibrary.forSystem(System.getProperty("os.name")).stream()
              .map(VendorLibrary::check)
              .toList();
    };
  }

  private static List<Finding> apart(Trial trial) throws IOException, InterruptedException {
    Path answer = Files.createTempFile("lightloop-doctor", ".json");
    Path crash = answer.resolveSibling(answer.getFileName() + ".crash.log");
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
    command.addAll(List.of("-XX:ErrorFile=" + crash, "-cp", System.getProperty("java.class.path")));
    command.addAll(List.of(Main.class.getName(), "doctor", "--json", "--trial", trial.name()));
    Process process =
        new ProcessBuilder(command)
            .redirectOutput(answer.toFile())
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
    try {
      boolean ended = process.waitFor(TRIAL_LIMIT.toSeconds(), TimeUnit.SECONDS);
      Fields reply = lastJsonLine(answer);
      if (reply.has("findings")) {
        return reply.list("findings").stream().map(Fields::of).map(DoctorCommand::finding).toList();
      }
      String what =
          !ended
              ? "no answer in " + TRIAL_LIMIT.toMinutes() + " minutes"
              : reply.has("error")
                  ? reply.text("error")
                  : "the JVM ended with status "
                      + process.exitValue()
                      + (Files.exists(crash) ? "; see " + crash : "");
      return List.of(Finding.problem(trial.name().toLowerCase(Locale.ROOT), what, trial.advice));
    } finally {
      process.destroyForcibly().waitFor();
      Files.delete(answer);
    }
  }

  /** Native libraries may print, before the answer or after it. */
  private static Fields lastJsonLine(Path file) throws IOException {
    return new String(Files.readAllBytes(file), StandardCharsets.UTF_8)
        .lines()
        .filter(line -> line.startsWith("{"))
        .reduce((_, later) -> later)
        .map(line -> Fields.parse(line.getBytes(StandardCharsets.UTF_8)))
        .orElse(Fields.of(null));
  }

  private static Finding finding(Fields json) {
    return new Finding(
        json.text("check"),
        Finding.Level.valueOf(json.text("level").toUpperCase(Locale.ROOT)),
        json.text("message"),
        json.text("advice"));
  }

  private static String describe(List<Finding> findings) {
    List<List<String>> rows = new ArrayList<>();
    for (Finding finding : findings) {
      rows.add(
          List.of(
              finding.level().name().toLowerCase(Locale.ROOT), finding.check(), finding.message()));
      if (!finding.advice().isEmpty()) {
        rows.add(List.of("", "", finding.advice()));
      }
    }
    return PlainText.aligned(rows);
  }
}
