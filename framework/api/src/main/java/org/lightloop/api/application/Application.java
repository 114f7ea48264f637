package org.lightloop.api.application;

import org.lightloop.api.BadInputException;
import org.lightloop.api.Plugin;
import org.osgi.annotation.versioning.ConsumerType;

/** Something to learn. Register it as a Declarative Services component. */
@ConsumerType
public interface Application<S extends Record> extends Plugin<S> {
  /**
   * Opens training and test data. Called again after each swap or resume. May block.
   *
   * @throws BadInputException naming the file and the cause, if the data cannot be used
   */
  Task open(S settings, ApplicationContext context);

  /**
   * Opens other data for a trained network; every case in it is a test case.
   *
   * @param trained the {@link Task#description} of the task that it was trained on
   * @param labelled whether the true answers are needed: to evaluate, but not to predict
   */
  Task openCases(S settings, ApplicationContext context, TaskDescription trained, boolean labelled);
}
