package org.lightloop.model.spiking;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.random.RandomGenerator;
import org.lightloop.api.Seeds;
import org.lightloop.api.model.ModelContext;
import org.lightloop.api.model.Network;
import org.lightloop.api.model.Workload;
import org.lightloop.api.settings.Length;
import org.lightloop.api.settings.SettingTree;
import org.lightloop.api.tensor.RunState;
import org.lightloop.api.tensor.Tape;
import org.lightloop.api.tensor.Tensor;
import org.lightloop.compute.layer.Losses;
import org.osgi.service.component.annotations.Component;

/** The benchmark {@code s2nn}: four layers, batches of 20, and the paper's distance per pixel. */
@Component
public final class S2nnWorkload implements Workload {
  private static final int PAPER_WINDOW = 400;
  private static final double PAPER_DISTANCE = 0.30;
  private static final int BATCH = 20;
  private static final int CLASSES = 10;

  @Override
  public String name() {
    return "s2nn";
  }

  @Override
  public Job prepare(OptionalInt active, RunState state) {
    int side = active.orElse(PAPER_WINDOW);
    // Random masks scatter most of the light, and at the usual threshold no spike reaches the end.
    List<String> design =
        List.of(
            "threshold=0.03",
            "window=" + side,
            "distance=" + new Length(PAPER_DISTANCE * side / PAPER_WINDOW));
    S2nnSettings settings =
        SettingTree.parse(design, "--active", Path.of("")).bind(S2nnSettings.class);
    Network network =
        new S2nnModel()
            .build(settings, new ModelContext(List.of(side, side), CLASSES, 0, state, Map.of()));
    RandomGenerator random = Seeds.stream(0, name());
    network
        .stages()
        .forEach(
            stage ->
                ((SpikingStage) stage).phase().floats().fill(_ -> random.nextDouble(Math.TAU)));
    float[] targets = new float[BATCH * CLASSES];
    for (int i = 0; i < targets.length; i++) {
      targets[i] = random.nextFloat();
    }
    return new Job() {
      @Override
      public Network network() {
        return network;
      }

      @Override
      public Tensor inputs(Tape tape) {
        Tensor patterns = tape.empty(BATCH, side, side);
        patterns.floats().fill(_ -> random.nextDouble() < 0.15 ? 1 : 0);
        return patterns;
      }

      @Override
      public double loss(Tensor output) {
        return Losses.meanSquaredError(output, targets);
      }
    };
  }
}
