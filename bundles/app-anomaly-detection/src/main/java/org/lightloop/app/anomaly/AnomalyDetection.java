package org.lightloop.app.anomaly;

import org.lightloop.api.BadInputException;
import org.lightloop.api.application.Application;
import org.lightloop.api.application.ApplicationContext;
import org.lightloop.api.application.Task;
import org.lightloop.api.application.TaskDescription;
import org.lightloop.datasets.Cases;
import org.lightloop.datasets.DataSet;
import org.osgi.service.component.annotations.Component;

/** Sorts latent vectors into the training classes and one more, using no test label. */
@Component
public final class AnomalyDetection implements Application<AnomalySettings> {
  @Override
  public String name() {
    return "anomaly-detection";
  }

  @Override
  public Class<AnomalySettings> settingsType() {
    return AnomalySettings.class;
  }

  @Override
  public Task open(AnomalySettings settings, ApplicationContext context) {
    DataSet data = DataSet.open(settings.cases(), context);
    data.test().labels();
    return new AnomalyTask(data, settings, context);
  }

  /** New cases are judged beside the normal ones, so the run's own data is read too. */
  @Override
  public Task openCases(
      AnomalySettings settings,
      ApplicationContext context,
      TaskDescription trained,
      boolean labelled) {
    DataSet own =
        DataSet.open(
            settings.cases(),
            new ApplicationContext(context.trainingPaths(), context.files(), context.seed()));
    Cases unseen = DataSet.openOther(settings.cases(), context, trained, labelled).test();
    if (labelled) {
      unseen.labels();
    }
    if (!own.train().inputShape().equals(trained.inputShape())) {
      throw new BadInputException(own.train().origin() + ": has changed since the run");
    }
    return new AnomalyTask(new DataSet(own.train(), unseen, own.classes()), settings, context);
  }
}
