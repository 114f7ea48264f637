package org.lightloop.app.angle;

import org.lightloop.api.application.Application;
import org.lightloop.api.application.ApplicationContext;
import org.lightloop.api.application.Task;
import org.lightloop.api.application.TaskDescription;
import org.lightloop.api.settings.Setting;
import org.lightloop.datasets.CaseSettings;
import org.lightloop.datasets.DataSet;
import org.osgi.service.component.annotations.Component;

/** Learns the angle from which an object is seen, with an L1 loss. */
@Component
public final class AngleRegression implements Application<AngleRegression.Settings> {
  /** The keys of the {@code application} section. */
  public record Settings(
      @Setting(
              doc = "Has one output for each class, and takes each case's class as known.",
              byDefault = "false")
          boolean perClass,
      @Setting(doc = "How to read the data.") CaseSettings cases) {}

  @Override
  public String name() {
    return "angle-regression";
  }

  @Override
  public Class<Settings> settingsType() {
    return Settings.class;
  }

  @Override
  public Task open(Settings settings, ApplicationContext context) {
    DataSet data = DataSet.open(settings.cases(), context);
    AngleTask task = new AngleTask(data, settings.perClass(), context.files());
    task.requireAnswers(data.train());
    task.requireAnswers(data.test());
    return task;
  }

  @Override
  public Task openCases(
      Settings settings, ApplicationContext context, TaskDescription trained, boolean labelled) {
    DataSet data = DataSet.openOther(settings.cases(), context, trained, labelled);
    AngleTask task = new AngleTask(data, settings.perClass(), context.files());
    if (labelled) {
      task.requireAnswers(data.test());
    }
    return task;
  }
}
