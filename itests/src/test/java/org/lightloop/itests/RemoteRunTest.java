package org.lightloop.itests;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.lightloop.itests.harness.Child;
import org.lightloop.itests.harness.FollowedRun;
import org.lightloop.itests.harness.Product;
import org.lightloop.itests.harness.RemoteLab;
import org.lightloop.itests.harness.TinyExperiment;
import org.lightloop.mqtt.client.ControllerClient;
import org.lightloop.testkit.Eventually;

/** A run whose devices are all on an agent. docs/remote-devices.md has the long version. */
class RemoteRunTest {
  private static final int ROUNDS = Integer.getInteger("remote.rounds", 1);

  private final Random random = new Random(1);
  private RemoteLab lab;
  private Product product;
  private Child agent;

  @Test
  void brokerRestartsAndAKilledAgentChangeNoBit(@TempDir Path folder) throws Exception {
    try (RemoteLab opened = new RemoteLab(folder)) {
      lab = opened;
      product = lab.product();
      agent = lab.startAgent("pc");
      product.serve();
      // A run that ends before its last disturbance proves too little, so a longer one is tried.
      for (int samples = 2000 * ROUNDS; ; samples *= 2) {
        List<String> settings = new ArrayList<>(List.of("strategy.training.samples=" + samples));
        JsonNode local = TinyExperiment.start(product, settings.toArray(String[]::new)).result();
        Stream.of("dmd", "slm", "threshold", "sensor")
            .forEach(role -> settings.add("bench.devices." + role + ".agent=pc"));
        FollowedRun run = TinyExperiment.start(product, settings.toArray(String[]::new));
        if (disturb(run)) {
          JsonNode remote = follow(run).result();
          assertEquals(64, local.path("parameters_sha256").asText().length());
          assertEquals(local.path("parameters_sha256"), remote.path("parameters_sha256"));
          assertEquals(local.path("metrics"), remote.path("metrics"));
          return;
        }
      }
    }
  }

  private boolean disturb(FollowedRun run) throws IOException, InterruptedException {
    for (int round = 0; round < ROUNDS; round++) {
      if (!awaitRandomMoment(run)) {
        return false;
      }
      product.disconnect();
      lab.broker().restart();
      Eventually.holds(
          "the controller is back",
          () -> ControllerClient.connect(product.home()).map(RemoteRunTest::closed).orElse(false));
      if (!awaitRandomMoment(run)) {
        return false;
      }
      agent.kill();
      FollowedRun now = follow(run);
      Eventually.holds(
          "the run waits",
          () -> now.hasEnded() || now.state().path("reason").asText().contains("agent 'pc'"));
      agent = lab.startAgent("pc");
    }
    return awaitRandomMoment(run);
  }

  /** Waits until the run is measuring again, and a little more. False if it has ended. */
  private boolean awaitRandomMoment(FollowedRun run) throws InterruptedException {
    FollowedRun now = follow(run);
    Set<Long> counts = new HashSet<>(Set.of(0L));
    Eventually.holds(
        "the run measures",
        () -> {
          counts.add(now.progress().path("exposures").asLong());
          return now.hasEnded() || counts.size() > 2;
        });
    Thread.sleep(random.nextInt(100));
    if (now.hasEnded()) {
      now.result();
    }
    return !now.hasEnded();
  }

  /** A broker's restart ends the test's own connection too. */
  private FollowedRun follow(FollowedRun run) {
    return product.follow(JsonNodeFactory.instance.objectNode().put("id", run.id()));
  }

  private static boolean closed(ControllerClient client) {
    client.close();
    return true;
  }
}
