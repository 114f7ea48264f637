package org.lightloop.model.mesh;

import java.util.List;
import org.lightloop.api.model.Model;
import org.lightloop.api.model.ModelContext;
import org.lightloop.api.model.Network;
import org.lightloop.api.settings.Setting;
import org.lightloop.compute.mesh.ButterflyMesh;
import org.lightloop.model.unet.UNetSettings;
import org.osgi.service.component.annotations.Component;

/** The model {@code photonic-unet}: a U-Net whose 3-wide convolutions run on a butterfly chip. */
@Component
public final class PhotonicUNetModel implements Model<PhotonicUNetModel.Settings> {
  /** The settings of {@code photonic-unet}. */
  public record Settings(
      @Setting(doc = "The U-Net, as in the model unet.") UNetSettings unet,
      @Setting(doc = "The chip's mesh P.", byDefault = "hadamard")
          ButterflyMesh.Transform inputMesh,
      @Setting(doc = "The chip's mesh B.", byDefault = "hadamard")
          ButterflyMesh.Transform outputMesh,
      @Setting(
              doc = "Multiplies the learning rate of the chip's controls.",
              byDefault = "4",
              min = 0)
          double controlRate,
      @Setting(
              doc = "Layers, such as down0a, that are scored and predicted on the chip itself.",
              byDefault = "[]")
          List<String> onChip,
      @Setting(
              doc = "Whether to train the same U-Net in plain electronics too.",
              byDefault = "true")
          boolean baseline) {}

  @Override
  public String name() {
    return "photonic-unet";
  }

  @Override
  public Class<Settings> settingsType() {
    return Settings.class;
  }

  @Override
  public List<String> calibrations(Settings settings) {
    return List.of(LookupCalibrator.NAME);
  }

  @Override
  public Network build(Settings settings, ModelContext context) {
    context.state().requireFormat(1);
    return new PhotonicUNet(settings, context);
  }
}
