package org.lightloop.model.encoder;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.lightloop.api.BadInputException;
import org.lightloop.api.calibration.Calibration;
import org.lightloop.api.device.Size;
import org.lightloop.api.model.Model;
import org.lightloop.api.model.ModelContext;
import org.lightloop.api.model.Network;
import org.lightloop.compute.layer.Pointwise;
import org.lightloop.model.encoder.calibration.AlignmentCalibrator;
import org.lightloop.model.encoder.calibration.InputCalibrator;
import org.lightloop.model.encoder.calibration.IntensifierCalibrator;
import org.lightloop.model.encoder.calibration.Lcds;
import org.lightloop.model.encoder.calibration.MultiplierCalibrator;
import org.lightloop.model.encoder.calibration.SceneCalibrator;
import org.osgi.service.component.annotations.Component;

/** The model {@code incoherent-encoder}. */
@Component
public final class EncoderModel implements Model<EncoderSettings> {
  @Override
  public String name() {
    return "incoherent-encoder";
  }

  @Override
  public Class<EncoderSettings> settingsType() {
    return EncoderSettings.class;
  }

  @Override
  public List<String> calibrations(EncoderSettings settings) {
    List<String> kinds = new ArrayList<>();
    if (settings.architecture().runsOnBench()) {
      kinds.addAll(
          List.of(
              Lcds.KIND,
              AlignmentCalibrator.KIND,
              InputCalibrator.KIND,
              MultiplierCalibrator.KIND));
    }
    if (settings.architecture() == Architecture.NONLINEAR) {
      kinds.add(IntensifierCalibrator.KIND);
    }
    if (settings.source() == EncoderSettings.Origin.SCENE) {
      kinds.add(SceneCalibrator.KIND);
    }
    return kinds;
  }

  @Override
  public Network build(EncoderSettings settings, ModelContext context) {
    context.state().requireFormat(1);
    Source source = source(settings, context);
    Encoder encoder =
        settings.architecture().runsOnBench()
            ? new BenchEncoder(settings, source, context)
            : new ComputedEncoder(settings, source, context);
    Layers backend =
        new Layers(context.state().scope("backend"), context.seed(), settings.latent());
    // Light is never negative, so the readings share a large mean that would stall the training.
    if (settings.whiten()) {
      backend.whiten();
    } else {
      backend.normalise();
    }
    settings.backend().forEach(width -> backend.dense(width).then(Pointwise::relu));
    return new EncoderNetwork(
        encoder, backend.dense(context.outputs()), settings.architecture().isScaledUp());
  }

  private static Source source(EncoderSettings settings, ModelContext context) {
    List<Integer> shape = context.inputShape();
    if (settings.source() == EncoderSettings.Origin.SCENE) {
      if (!shape.equals(List.of(1, 2))) {
        throw new BadInputException(
            "'model.source: scene' needs poses, as the application speed-signs gives them, and the"
                + " inputs have shape "
                + shape);
      }
      Calibration scene = Objects.requireNonNull(context.calibrations().get(SceneCalibrator.KIND));
      return new SceneSource(
          SceneCalibrator.views(scene), settings.pictureSide(), settings.sceneAugment());
    }
    if (shape.size() != 2 || shape.getFirst() < 2) {
      throw new BadInputException(
          "the encoder takes grey pictures, or poses with 'model.source: scene', and the inputs"
              + " have shape "
              + shape);
    }
    Calibration inputs = context.calibrations().get(InputCalibrator.KIND);
    return new DmdSource(
        new Size(shape.get(0), shape.get(1)),
        settings.pictureSide(),
        inputs == null ? 0 : InputCalibrator.blur(inputs));
  }
}
