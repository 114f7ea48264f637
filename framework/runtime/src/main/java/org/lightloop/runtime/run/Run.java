package org.lightloop.runtime.run;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.lightloop.api.BadInputException;
import org.lightloop.api.device.Identity;
import org.lightloop.api.device.Measurement;
import org.lightloop.api.host.BenchLease;
import org.lightloop.api.host.BenchListener;
import org.lightloop.api.host.MeasurementAbandonedException;
import org.lightloop.runtime.calibration.UnitChange;
import org.lightloop.runtime.engine.Meter;
import org.lightloop.runtime.engine.RunFailure;
import org.lightloop.runtime.engine.Suspension;
import org.lightloop.runtime.experiment.Experiment;
import org.lightloop.runtime.plugin.MissingPluginException;
import org.lightloop.runtime.store.RunFolder;
import org.lightloop.runtime.store.RunRecord;
import org.lightloop.runtime.store.RunStatus;
import org.lightloop.runtime.store.RunStatus.Kind;
import org.lightloop.runtime.store.StorageException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One unfinished run and its thread: what it waits for, and how it is paused, ended or held. */
final class Run implements BenchListener {
  private static final Logger LOG = LoggerFactory.getLogger(Run.class);
  private static final String NO_PLUGIN = "waiting for a bundle: ";
  private static final Duration LOOK_AGAIN = Duration.ofSeconds(1);

  private final Facilities facilities;
  private final Line line;
  private final RunFolder folder;
  private final Closeable lock;
  private final RunRecord record;
  private final Experiment experiment;
  private final Journal journal;
  private final StatusKeeper status;
  private final Workpiece piece;
  private final Course course;
  private final Baton baton = new Baton();
  private final Semaphore bell = new Semaphore(0);
  private volatile boolean begun;
  private volatile boolean paused;
  private volatile boolean over;
  private Optional<Meter> meter = Optional.empty();

  /**
   * Why the bench waits. A lease says so only once, even if the wait is given up and begun anew.
   */
  private Optional<String> deviceWait = Optional.empty();

  /** The queue, as one run sees it. */
  interface Line {
    /** Whether no earlier run wants this run's bench. */
    boolean isNext(Run run);

    void leave(Run run);
  }

  Run(Facilities facilities, Line line, RunFolder folder, Closeable lock) {
    this.facilities = facilities;
    this.line = line;
    this.folder = folder;
    this.lock = lock;
    record = folder.record();
    experiment = facilities.experimentIn(folder);
    journal = new Journal(record.id(), folder, facilities);
    journal.showing().markSimulated(bench().isPresent() && experiment.hasSimulatedTable());
    status = new StatusKeeper(record, folder, journal, facilities.announcer());
    piece = new Workpiece(facilities, folder, experiment, record.outline(), journal);
    course = new Course(facilities, folder, record, experiment, piece, journal);
    begun = Files.exists(folder.checkpoints());
  }

  RunRecord record() {
    return record;
  }

  RunFolder folder() {
    return folder;
  }

  Experiment experiment() {
    return experiment;
  }

  Journal journal() {
    return journal;
  }

  /** Only for whoever has the baton, or before the run starts. */
  Workpiece piece() {
    return piece;
  }

  Kind kind() {
    return status.current().status();
  }

  boolean hasBegun() {
    return begun;
  }

  boolean isWaitingForPlugin() {
    return status.current().reason().startsWith(NO_PLUGIN);
  }

  boolean isOver() {
    return over;
  }

  /** The bench that it measures on; empty for a network without optics. */
  Optional<String> bench() {
    return Optional.of(record.bench()).filter(name -> !name.isEmpty());
  }

  /** A run that was paused before it began lets later ones pass. */
  boolean wantsBench() {
    return begun || !paused;
  }

  Map<String, Object> state() {
    return status.state();
  }

  void announce() {
    status.announce();
  }

  void start(boolean startPaused) {
    paused = startPaused;
    status.publish(RunStatus.of(paused ? Kind.PAUSED : Kind.QUEUED));
    Thread thread =
        Thread.ofPlatform()
            .name("lightloop-run-" + record.id())
            .daemon()
            .inheritInheritableThreadLocals(false)
            .unstarted(this::drive);
    thread.setContextClassLoader(Run.class.getClassLoader());
    thread.start();
  }

  /** Makes a waiting run look again. */
  void wake() {
    bell.release();
  }

  void pause() {
    betweenSteps(
        () -> {
          paused = true;
          rest();
          status.report(RunStatus.of(Kind.PAUSED));
        });
  }

  void resume() {
    if (status.current().reason().startsWith(Preflight.OTHER_UNIT)) {
      course.acceptOtherUnits();
    }
    if (paused) {
      betweenSteps(
          () -> {
            paused = false;
            // Somebody may have touched the bench meanwhile.
            course.repeatPreflight();
            status.report(RunStatus.of(begun ? Kind.RUNNING : Kind.QUEUED));
          });
    }
    wake();
  }

  void cancel() {
    betweenSteps(
        () -> {
          rest();
          end(RunStatus.of(Kind.CANCELLED));
        });
  }

  /** Leaves the run unfinished, for the next controller. */
  void shutDown() {
    try {
      betweenSteps(
          () -> {
            rest();
            end(paused ? status.current() : RunStatus.of(Kind.SUSPENDED, "the controller stopped"));
          });
    } catch (IllegalStateException e) {
      LOG.warn("{}; it will continue from its last checkpoint", e.getMessage());
      baton.lease().ifPresent(BenchLease::makeSafe);
    }
  }

  /** Takes the baton from the run's thread. */
  void hold() {
    if (!baton.takeBetweenSteps()) {
      throw new IllegalStateException(
          "the run " + record.id() + " did not finish its step in time");
    }
  }

  void release() {
    baton.pass();
    wake();
  }

  @Override
  public void discarded(Measurement attempt, String reason) {
    journal.tell(
        "discarded",
        "measurement %d, attempt %d, is repeated: %s"
            .formatted(attempt.id(), attempt.attempt() + 1, reason));
  }

  @Override
  public void waiting(String reason) {
    deviceWait = Optional.of(reason);
    baton.setStuck(true);
    status.report(RunStatus.of(Kind.SUSPENDED, reason));
  }

  @Override
  public void resumed() {
    deviceWait = Optional.empty();
    baton.setStuck(false);
    status.report(RunStatus.of(Kind.RUNNING));
  }

  @Override
  public void identityChanged(String role, Identity before, Identity after) {
    journal.tell(
        "identity",
        UnitChange.describe(Map.of(role, before), Map.of(role, after))
            + "; calibrations hold only for the unit they were made on");
    course.repeatPreflight();
    baton.abandon();
    wake();
  }

  private void betweenSteps(Runnable action) {
    hold();
    try {
      if (!over) {
        action.run();
      }
    } finally {
      release();
    }
  }

  private void drive() {
    while (!over) {
      Duration wait;
      baton.takeForStep();
      try {
        wait = over ? Duration.ZERO : guardedTurn();
      } finally {
        baton.pass();
      }
      if (!wait.isZero()) {
        sleep(wait);
      }
    }
  }

  private Duration guardedTurn() {
    try {
      return turnOrSuspend();
    } catch (StorageException e) {
      end(
          RunStatus.of(
              Kind.FAILED,
              e.getMessage() + "; any checkpoint is intact, so make room and resume the run"));
    } catch (BadInputException | RunFailure e) {
      end(
          new RunStatus(
              Kind.FAILED, String.valueOf(e.getMessage()), e instanceof BadInputException));
    } catch (RuntimeException | Error e) {
      LOG.error("the run {} failed", record.id(), e);
      end(RunStatus.of(Kind.FAILED, e.toString()));
    }
    return Duration.ZERO;
  }

  private Duration turnOrSuspend() {
    try {
      return turn();
    } catch (MeasurementAbandonedException _) {
      piece.rewindIfMidStep();
      if (deviceWait.isPresent()) {
        course.repeatPreflight();
      }
      return LOOK_AGAIN;
    } catch (Suspension e) {
      return suspend(e.getMessage(), e.retry());
    } catch (MissingPluginException e) {
      return suspend(NO_PLUGIN + e.getMessage(), LOOK_AGAIN);
    } catch (StorageException e) {
      if (!facilities.serving()) {
        throw e;
      }
      return suspend(
          e.getMessage() + "; any checkpoint is intact, and the run goes on when there is room",
          LOOK_AGAIN);
    }
  }

  private Duration turn() {
    piece.dropDeparted();
    if (wantsBench() && meter.isEmpty() && bench().isPresent() && !takeBench()) {
      piece.release();
      if (!paused) {
        status.report(RunStatus.of(Kind.QUEUED, "the bench '" + bench().get() + "' is in use"));
      }
      return LOOK_AGAIN;
    }
    if (paused) {
      return LOOK_AGAIN;
    }
    begun = true;
    if (deviceWait.isPresent()) {
      piece.assembly();
      status.report(RunStatus.of(Kind.SUSPENDED, deviceWait.get()));
    } else if (kind() == Kind.QUEUED) {
      status.report(RunStatus.of(Kind.RUNNING));
    }
    if (course.advance(meter)) {
      end(RunStatus.of(Kind.COMPLETED));
    } else if (kind() != Kind.RUNNING) {
      resumed();
    }
    return Duration.ZERO;
  }

  private boolean takeBench() {
    if (line.isNext(this)) {
      meter =
          facilities
              .benches()
              .tryLease(experiment.bench(), this)
              .map(lease -> new Meter(lease, journal));
      meter.ifPresent(taken -> baton.setLease(taken.lease()));
    }
    return meter.isPresent();
  }

  private Duration suspend(@Nullable String reason, Duration retry) {
    piece.rewindIfMidStep();
    RunStatus next = RunStatus.of(Kind.SUSPENDED, String.valueOf(reason));
    if (next.equals(status.current())) {
      baton.lease().ifPresent(BenchLease::makeSafe);
    } else {
      rest();
      status.report(next);
    }
    return retry;
  }

  /** Makes the bench safe, and saves the state if it can. */
  private void rest() {
    baton.lease().ifPresent(BenchLease::makeSafe);
    try {
      piece.checkpoint();
    } catch (StorageException | BadInputException e) {
      journal.tell(
          "checkpoint-failed",
          "the work since the last checkpoint is not saved: " + e.getMessage());
    }
  }

  private void end(RunStatus last) {
    over = true;
    try (lock) {
      try {
        baton.lease().ifPresent(BenchLease::close);
      } finally {
        baton.setLease(null);
        piece.release();
        journal.showing().save();
        status.keep(last);
      }
    } catch (IOException | RuntimeException e) {
      LOG.error("the run {} did not end cleanly", record.id(), e);
    }
    line.leave(this);
    announce();
  }

  private void sleep(Duration time) {
    try {
      if (bell.tryAcquire(time.toNanos(), TimeUnit.NANOSECONDS)) {
        bell.drainPermits();
      }
    } catch (InterruptedException _) {
      LOG.debug("the run {} was interrupted while it waited", record.id());
    }
  }
}
