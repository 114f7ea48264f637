package org.lightloop.provisioning;

import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import org.lightloop.api.BadInputException;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleException;

/** Calls into a bundle's own start and stop code, which may never return. */
record Deadline(Duration limit) {
  private static final Duration GRACE = Duration.ofSeconds(1);

  /** Something that runs a bundle's code. */
  @FunctionalInterface
  interface Action {
    void run() throws BundleException;
  }

  /**
   * Gives the action up, interrupted, if it is late.
   *
   * @param what completes "NAME did not ...", such as {@code start}
   * @throws BadInputException if the action fails or is late
   */
  void run(Bundle bundle, String what, Action action) {
    String subject = bundle.getSymbolicName() + " did not " + what;
    FutureTask<Boolean> task =
        new FutureTask<>(
            () -> {
              action.run();
              return true;
            });
    Thread thread = Thread.ofPlatform().name("lightloop-swap").daemon().start(task);
    try {
      if (!thread.join(limit)) {
        thread.interrupt();
        thread.join(GRACE);
        throw new BadInputException(subject + " within " + limit.toSeconds() + " seconds");
      }
      task.get();
    } catch (ExecutionException e) {
      throw new BadInputException(
          subject
              + ": "
              + (e.getCause() instanceof BadInputException known
                  ? known.getMessage()
                  : Reasons.innermost(e)),
          e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException(subject + ", because the controller is stopping", e);
    }
  }
}
