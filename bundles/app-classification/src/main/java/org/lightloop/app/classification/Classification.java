package org.lightloop.app.classification;

import org.lightloop.api.BadInputException;
import org.lightloop.api.application.Application;
import org.lightloop.api.application.ApplicationContext;
import org.lightloop.api.application.Task;
import org.lightloop.api.application.TaskDescription;
import org.lightloop.api.settings.Setting;
import org.lightloop.datasets.Augmentation;
import org.lightloop.datasets.CaseSettings;
import org.lightloop.datasets.ClassLoss;
import org.lightloop.datasets.DataSet;
import org.osgi.service.component.annotations.Component;

/** Learns which class each picture or vector belongs to. */
@Component
public final class Classification implements Application<Classification.Settings> {
  /** The confusion matrix grows with the square of this. */
  private static final int MOST_CLASSES = 4096;

  /** The keys of the {@code application} section. */
  public record Settings(
      @Setting(
              doc = "Cross-entropy on the logits, or squared error on the outputs.",
              byDefault = "cross-entropy")
          ClassLoss loss,
      @Setting(doc = "Random changes to training pictures.") Augmentation augment,
      @Setting(doc = "How to read the data.") CaseSettings cases) {}

  @Override
  public String name() {
    return "classification";
  }

  @Override
  public Class<Settings> settingsType() {
    return Settings.class;
  }

  @Override
  public Task open(Settings settings, ApplicationContext context) {
    DataSet data = DataSet.open(settings.cases(), context);
    data.train().classIndices(data.classes());
    if (data.classes().size() < 2 || data.classes().size() > MOST_CLASSES) {
      throw new BadInputException(
          data.train().origin()
              + ": classification takes 2 to "
              + MOST_CLASSES
              + " classes, and the training cases have "
              + data.classes().size());
    }
    data.test().classIndices(data.classes());
    if (settings.augment().isOn() && data.train().inputShape().size() != 2) {
      throw new BadInputException(
          "'application.augment' needs grey pictures, and the inputs have shape "
              + data.train().inputShape());
    }
    return new ClassificationTask(data, settings, context.files());
  }

  @Override
  public Task openCases(
      Settings settings, ApplicationContext context, TaskDescription trained, boolean labelled) {
    DataSet data = DataSet.openOther(settings.cases(), context, trained, labelled);
    if (labelled) {
      data.test().classIndices(data.classes());
    }
    return new ClassificationTask(data, settings, context.files());
  }
}
