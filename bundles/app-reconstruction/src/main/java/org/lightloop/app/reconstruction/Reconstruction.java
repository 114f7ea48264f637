package org.lightloop.app.reconstruction;

import org.lightloop.api.application.Application;
import org.lightloop.api.application.ApplicationContext;
import org.lightloop.api.application.Task;
import org.lightloop.api.application.TaskDescription;
import org.lightloop.api.settings.Setting;
import org.lightloop.datasets.CaseSettings;
import org.lightloop.datasets.DataSet;
import org.osgi.service.component.annotations.Component;

/** Learns to turn latent vectors back into the pictures that they were encoded from. */
@Component
public final class Reconstruction implements Application<Reconstruction.Settings> {
  /** The keys of the {@code application} section. */
  public record Settings(
      @Setting(
              doc = "One minus the structural similarity, or the squared error.",
              byDefault = "ssim")
          Loss loss,
      @Setting(doc = "How to read the data.") CaseSettings cases) {}

  /** What training minimises. */
  public enum Loss {
    SSIM,
    MSE
  }

  @Override
  public String name() {
    return "reconstruction";
  }

  @Override
  public Class<Settings> settingsType() {
    return Settings.class;
  }

  @Override
  public Task open(Settings settings, ApplicationContext context) {
    DataSet data = DataSet.open(settings.cases(), context);
    Pixels pixels = Pixels.of(data.train());
    pixels.require(data.test());
    return new ReconstructionTask(data, pixels, settings.loss(), context.files());
  }

  @Override
  public Task openCases(
      Settings settings, ApplicationContext context, TaskDescription trained, boolean labelled) {
    DataSet data = DataSet.openOther(settings.cases(), context, trained, labelled);
    Pixels pixels = Pixels.named(trained.outputs());
    if (labelled) {
      pixels.require(data.test());
    }
    return new ReconstructionTask(data, pixels, settings.loss(), context.files());
  }
}
