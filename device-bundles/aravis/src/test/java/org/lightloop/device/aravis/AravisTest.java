package org.lightloop.device.aravis;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.PrintWriter;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.junit.platform.launcher.listeners.SummaryGeneratingListener;
import org.junit.platform.launcher.listeners.TestExecutionSummary;
import org.lightloop.testkit.Prerequisites;
import org.lightloop.testkit.Programs;

/** Runs the tests that need a camera in a JVM whose network has loopback and nothing else. */
class AravisTest {
  @Test
  @Tag("conformance")
  void passesAgainstTheFakeCamera() {
    if (System.getProperty("conformance.driver") != null) {
      // An owner's camera is on the real network.
      assertEquals(0, run(ConformanceInNamespace.class).getTotalFailureCount());
      return;
    }
    Prerequisites.require(
        Programs.hasLibrary(FakeCamera.LIBRARY),
        "Aravis is missing; install the Debian package libaravis-0.8-0");
    String unshare = Programs.find("unshare", "util-linux");
    String ip = Programs.find("ip", "iproute2");
    List<String> isolated =
        List.of(
            unshare,
            "--user",
            "--map-root-user",
            "--net",
            "sh",
            "-c",
            "\"$0\" link set lo up && exec \"$@\"",
            ip);
    failureOf(isolated, "true").ifPresent(AravisTest::skipFor);
    Path root = Prerequisites.root();
    failureOf(
            isolated,
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "@" + root.resolve("config/jvm.options"),
            "-XX:TieredStopAtLevel=1",
            "-XX:-UsePerfData",
            "-Duser.language=de",
            "-Dlightloop.root=" + root,
            "-cp",
            System.getProperty("java.class.path"),
            AravisTest.class.getName())
        .ifPresent(Assertions::fail);
  }

  static void main() {
    TestExecutionSummary summary = run(ConformanceInNamespace.class, FramesInNamespace.class);
    boolean allPassed = summary.getTestsSucceededCount() == summary.getTestsFoundCount();
    System.exit(
        allPassed && summary.getTotalFailureCount() == 0 && summary.getTestsFoundCount() > 0
            ? 0
            : 1);
  }

  /** No package cures this, so it is a skip even where every prerequisite is required. */
  private static void skipFor(String refusal) {
    String reason = "this machine refuses a network namespace: " + refusal;
    System.err.println("Skipped: " + reason);
    Assumptions.abort(reason);
  }

  private static TestExecutionSummary run(Class<?>... tests) {
    SummaryGeneratingListener listener = new SummaryGeneratingListener();
    LauncherFactory.create()
        .execute(
            LauncherDiscoveryRequestBuilder.request()
                .selectors(Stream.of(tests).map(DiscoverySelectors::selectClass).toList())
                .build(),
            listener);
    PrintWriter out = new PrintWriter(System.err, true, Charset.defaultCharset());
    listener.getSummary().printFailuresTo(out, 12);
    listener.getSummary().printTo(out);
    return listener.getSummary();
  }

  private static Optional<String> failureOf(List<String> wrapper, String... command) {
    return Programs.failureOf(
        Stream.concat(wrapper.stream(), Stream.of(command)).toArray(String[]::new));
  }
}
