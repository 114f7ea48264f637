package org.lightloop.runtime.run;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.lightloop.api.BadInputException;
import org.lightloop.api.application.Application;
import org.lightloop.api.data.DataFiles;
import org.lightloop.api.data.DataFormat;
import org.lightloop.api.host.SwapParticipant;
import org.lightloop.api.tensor.IncompatibleStateException;
import org.lightloop.runtime.plugin.MissingPluginException;
import org.lightloop.runtime.plugin.Plugins;
import org.lightloop.runtime.store.RunStatus;

/** Holds runs between two steps while a bundle that they use is replaced, and counts every swap. */
public final class RunSwaps implements SwapParticipant {
  private final Runs runs;
  private final Plugins plugins;
  private final Errands errands;
  private final Supplier<Set<String>> installed;

  /** Bundles that were installed when some swap began: one that comes back has been replaced. */
  private final Set<String> seen = ConcurrentHashMap.newKeySet();

  /** {@code installed} gives the symbolic names of all bundles. */
  public RunSwaps(Runs runs, Plugins plugins, Errands errands, Supplier<Set<String>> installed) {
    this.runs = runs;
    this.plugins = plugins;
    this.errands = errands;
    this.installed = installed;
  }

  @Override
  public int order() {
    return 10;
  }

  @Override
  public Hold hold(Set<String> symbolicNames) {
    seen.addAll(installed.get());
    HeldRuns held = new HeldRuns(Set.copyOf(symbolicNames));
    try {
      held.take();
    } catch (RuntimeException e) {
      held.finish(false);
      throw e;
    }
    return held;
  }

  private final class HeldRuns implements Hold {
    private final Set<String> names;
    private final List<Run> held = new ArrayList<>();
    private boolean holdsErrands;

    HeldRuns(Set<String> names) {
      this.names = names;
    }

    void take() {
      if (touches(_ -> true)) {
        errands.hold();
        holdsErrands = true;
      }
      for (Run run : runs.active()) {
        // A run that waits for a plug-in may get it from any bundle, and must be able to refuse it.
        if (touches(run.experiment()::uses) || run.isWaitingForPlugin()) {
          run.hold();
          held.add(run);
          run.piece()
              .dropPlugins(
                  touches(
                      service ->
                          run.experiment().uses(service)
                              && (service instanceof Application
                                  || service instanceof DataFiles
                                  || service instanceof DataFormat)));
        }
      }
    }

    @Override
    public void rebind() {
      for (Run run : held) {
        if (run.isOver()) {
          continue;
        }
        try {
          run.piece().beginTrial();
          if (run.kind() == RunStatus.Kind.QUEUED) {
            // A long queue must not hold every run's data at once.
            run.piece().endTrial(false);
          }
        } catch (MissingPluginException _) {
          run.piece().endTrial(false);
        } catch (RuntimeException | LinkageError e) {
          run.piece().endTrial(false);
          String cause = e instanceof BadInputException ? e.getMessage() : e.toString();
          // No cause is attached: its stack trace would keep the refused bundle's classes alive.
          throw new IncompatibleStateException(
              "the run " + run.record().id() + " cannot go on with it: " + cause);
        }
      }
    }

    @Override
    public void letGo() {
      held.forEach(run -> run.piece().endTrial(false));
    }

    @Override
    public void finish(boolean replaced) {
      Set<String> counted = new TreeSet<>(names);
      counted.retainAll(seen);
      counted.retainAll(installed.get());
      for (Run run : runs.active()) {
        if (replaced && run.hasBegun() && !run.isOver() && !counted.isEmpty()) {
          run.journal().swapped(counted);
        }
      }
      for (Run run : held) {
        run.piece().endTrial(true);
        run.release();
      }
      if (holdsErrands) {
        errands.release();
      }
    }

    private boolean touches(Predicate<Object> service) {
      return !Collections.disjoint(names, plugins.bundles(service).keySet());
    }
  }
}
