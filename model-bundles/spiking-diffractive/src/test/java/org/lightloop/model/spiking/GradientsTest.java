package org.lightloop.model.spiking;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.lightloop.api.device.Size;
import org.lightloop.api.model.CorrectedTwin;
import org.lightloop.api.model.CorrectionOptions;
import org.lightloop.api.settings.SettingTree;
import org.lightloop.api.tensor.Parameter;
import org.lightloop.api.tensor.Tensor;
import org.lightloop.compute.kernel.Elements;
import org.lightloop.compute.layer.Pointwise;
import org.lightloop.testkit.GradientCheck;

/** Finite differences for every smooth layer of the twin and of its corrections. */
class GradientsTest {
  private static final int SIDE = 18;

  private final GradientCheck check = new GradientCheck();
  private final OpticalUnit unit =
      new OpticalUnit(
          SettingTree.parse("window=" + SIDE, "distance=1.4cm").bind(S2nnSettings.class), Map.of());
  private final Parameter patterns = check.uniform("patterns", 0, 1, 3, SIDE, SIDE);
  private final Parameter phase = check.uniform("phase", -3, 3, SIDE, SIDE);

  @AfterEach
  void free() {
    check.close();
  }

  @Test
  void diffraction() {
    Parameter mask = check.uniform("mask", -1, 1, 2, SIDE, SIDE);
    check.assertLayer(
        tape -> new Diffraction(tape.use(patterns), tape.use(mask), unit.propagator()).fields(null),
        0.1,
        1e-3,
        patterns,
        mask);
  }

  @Test
  void masksPassTheGradientThroughTheirRounding() {
    Parameter error = check.uniform("error", -1, 1, SIDE, SIDE);
    Parameter beam = check.uniform("beam", -1, 1, SIDE, SIDE);
    // A step of whole levels is not changed by rounding.
    double step = 2 * Math.TAU / PhaseMask.LEVELS;
    check.assertLayer(tape -> PhaseMask.ideal(tape.use(phase)), step, 1e-3, phase);
    check.assertLayer(
        tape -> PhaseMask.corrected(tape.use(phase), tape.use(error), tape.use(beam)),
        step,
        1e-3,
        phase,
        error,
        beam);
  }

  @Test
  void detectorRegions() {
    DetectorRegions regions = new DetectorRegions(10, SIDE, 0.17);
    check.assertLayer(tape -> regions.read(tape.use(patterns)), 0.1, 1e-4, patterns);
  }

  @Test
  void spikesHaveTheGradientOfTheirSmoothStandIn() {
    Parameter fields = check.uniform("fields", -0.5, 0.5, 2, 2, 3, 3);
    Parameter logThreshold = check.uniform("threshold", -2.1, -2, 1);
    check.assertLoss(
        tape -> {
          Tensor levels = Detection.thresholds(tape.use(logThreshold), null, new Size(3, 3));
          new Detection(Pointwise.scale(tape.use(fields), 1), levels, null)
              .spikes()
              .gradient()
              .fill(Math::cos);
          double loss = 0;
          for (int i = 0; i < 18; i++) {
            int at = i / 9 * 18 + i % 9;
            double light =
                Math.pow(fields.floats().get(at), 2) + Math.pow(fields.floats().get(at + 9), 2);
            loss +=
                Math.cos(i)
                    / (1
                        + Math.exp(
                            -2 * Math.log((light + 0.02) / (levels.floats().get(0) + 0.02))));
          }
          return loss;
        },
        1e-3,
        1e-3,
        fields,
        logThreshold);
  }

  @Test
  void theSimilarityLossReachesEveryPhysicalTermAndTheErrorNetwork() {
    SpikingStage stage = new SpikingStage("layer", unit, 0.2, check.state());
    stage.phase().floats().copyFrom(phase.floats());
    CorrectedTwin twin =
        stage
            .correctedTwin(new CorrectionOptions(true, List.of(2, 2), 8, 1), check.state())
            .orElseThrow();
    check.state().array("prior/pose", 3).floats().copyFrom(new float[] {0.4f, -0.5f, 0.1f});
    Parameter output = twin.errorParameters().getLast();
    output.floats().fill(i -> 0.1 * Math.sin(i));
    Parameter measured = check.uniform("measured", 0, 1, 3, SIDE, SIDE);
    Elements.step(measured.floats(), 0.7f, measured.floats());
    for (Parameter parameter :
        Stream.concat(twin.priorParameters().stream(), Stream.of(output)).toList()) {
      double step = parameter.name().contains("distance") ? 2 * FittedGeometry.DISTANCE_STEP : 0.02;
      check.assertLoss(
          tape -> twin.similarity(tape.use(patterns), tape.use(measured), parameter.equals(output)),
          step,
          0.05,
          parameter);
    }
  }
}
