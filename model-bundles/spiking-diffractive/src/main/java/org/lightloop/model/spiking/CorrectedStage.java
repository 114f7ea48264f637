package org.lightloop.model.spiking;

import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.lightloop.api.Seeds;
import org.lightloop.api.device.Size;
import org.lightloop.api.model.CorrectedTwin;
import org.lightloop.api.model.CorrectionOptions;
import org.lightloop.api.tensor.Parameter;
import org.lightloop.api.tensor.RunState;
import org.lightloop.api.tensor.Tensor;
import org.lightloop.compute.layer.ComplexUNet;
import org.lightloop.compute.layer.Planes;

/** A layer's corrected twin, S = u + E(u): the field u, with or without the prior, and a SEPN E. */
final class CorrectedStage implements CorrectedTwin {
  private static final List<Integer> USUAL_WIDTHS = List.of(4, 8, 16);
  private static final float FIRST_SHARPNESS = 2;
  private static final float GREATEST_SHARPNESS = 30;

  private final SpikingStage stage;
  private final @Nullable PhysicalPrior prior;
  private final ComplexUNet errorNetwork;
  private final Parameter logSharpness;
  private final int crop;

  CorrectedStage(SpikingStage stage, CorrectionOptions options, RunState state) {
    this.stage = stage;
    prior = options.physicalPrior() ? new PhysicalPrior(stage.rig(), state.scope("prior")) : null;
    errorNetwork =
        new ComplexUNet(
            options.errorWidths().isEmpty() ? USUAL_WIDTHS : options.errorWidths(),
            state.scope(stage.name() + "/sepn"),
            Seeds.stream(options.seed(), "sepn " + stage.name()));
    logSharpness =
        state
            .parameter(
                "log_sharpness",
                new int[] {1},
                value -> value.set(0, (float) StrictMath.log(FIRST_SHARPNESS)))
            .within(0, StrictMath.log(GREATEST_SHARPNESS));
    int side = stage.rig().space().window().width();
    crop = options.crop() == 0 ? side : Math.min(options.crop(), side);
  }

  /**
   * The sharpness stands for the sensor's noise, so it is fitted with the prior if there is one.
   */
  @Override
  public List<Parameter> priorParameters() {
    return prior == null ? List.of() : withSharpness(prior.parameters());
  }

  @Override
  public List<Parameter> errorParameters() {
    return prior == null ? withSharpness(errorNetwork.parameters()) : errorNetwork.parameters();
  }

  private List<Parameter> withSharpness(List<Parameter> others) {
    return Stream.concat(others.stream(), Stream.of(logSharpness)).toList();
  }

  @Override
  public Tensor predict(Tensor input, boolean withErrorNetwork) {
    Tensor fields = fields(input);
    return detection(
            withErrorNetwork
                ? corrected(fields, new Planes.Patch(0, 0, Planes.sizeOf(fields)))
                : fields)
        .spikes();
  }

  @Override
  public double similarity(Tensor input, Tensor measured, boolean withErrorNetwork) {
    Tensor fields = fields(input);
    if (withErrorNetwork) {
      RandomGenerator random = input.tape().random();
      int places = fields.size(2) - crop + 1;
      fields =
          corrected(
              fields,
              new Planes.Patch(
                  random.nextInt(places), random.nextInt(places), new Size(crop, crop)));
    }
    return detection(fields).similarity(measured, input.tape().use(logSharpness));
  }

  @Override
  public void compensate() {
    if (prior != null) {
      prior.compensate(stage.phase().floats());
    }
  }

  private Tensor fields(Tensor input) {
    return prior == null ? stage.fields(input) : prior.fields(input, stage);
  }

  private Tensor corrected(Tensor fields, Planes.Patch patch) {
    return Planes.addWithin(fields, errorNetwork.apply(Planes.crop(fields, patch)), patch);
  }

  private Detection detection(Tensor fields) {
    return prior == null ? stage.detection(fields) : prior.detection(fields, stage);
  }
}
