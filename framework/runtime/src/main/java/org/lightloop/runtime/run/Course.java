package org.lightloop.runtime.run;

import java.util.Optional;
import org.lightloop.runtime.engine.Loop;
import org.lightloop.runtime.engine.Meter;
import org.lightloop.runtime.engine.Suspension;
import org.lightloop.runtime.experiment.Experiment;
import org.lightloop.runtime.store.RunFolder;
import org.lightloop.runtime.store.RunRecord;

/** The work of a run that has its bench: preflight, steps, checkpoints and the conclusion. */
final class Course {
  private final Workpiece piece;
  private final Journal journal;
  private final RunFolder folder;
  private final Preflight preflight;
  private final Conclusion conclusion;
  private final long intervalNanos;
  private volatile boolean checked;
  private volatile boolean acceptsOtherUnits;
  private long savedAt = System.nanoTime();
  private long lastStepNanos;

  Course(
      Facilities facilities,
      RunFolder folder,
      RunRecord run,
      Experiment experiment,
      Workpiece piece,
      Journal journal) {
    this.piece = piece;
    this.journal = journal;
    this.folder = folder;
    preflight = new Preflight(facilities, folder, experiment, journal);
    conclusion = new Conclusion(facilities.plugins(), folder, run, experiment);
    // The rest of the interval is for writing the checkpoint, and for a step that takes longer.
    intervalNanos = experiment.common().checkpoint().interval().toNanos() * 4 / 5;
  }

  void repeatPreflight() {
    checked = false;
  }

  void acceptOtherUnits() {
    acceptsOtherUnits = true;
  }

  /** Does one piece of work, and says whether the run is complete. */
  boolean advance(Optional<Meter> meter) {
    try {
      return work(meter);
    } catch (Suspension unfitBench) {
      checked = false;
      piece.retreatToGoodLight();
      throw unfitBench;
    }
  }

  private boolean work(Optional<Meter> meter) {
    if (!checked) {
      preflight.check(piece, meter, acceptsOtherUnits);
      acceptsOtherUnits = false;
      checked = true;
      journal.showing().markSimulated(conclusion.isSimulated(piece.assembly()));
      piece.markUnsaved();
      checkpoint();
      return false;
    }
    Loop loop = piece.loop(meter);
    if (loop.isFinished()) {
      meter.ifPresent(each -> each.lease().makeSafe());
      checkpoint();
      conclusion.write(piece.assembly(), piece.state(), journal.totals());
      return true;
    }
    if (System.nanoTime() - savedAt + lastStepNanos >= intervalNanos) {
      checkpoint();
    }
    if (loop.isAtStart() && piece.assembly().experiment().common().initial().isPresent()) {
      InitialParameters.read(conclusion.plugins().files(), folder.initial()).putInto(piece.state());
    }
    if (loop.isJustPretrained()) {
      conclusion.writeParameters(folder.pretrained(), piece.state());
    }
    journal.progress(loop.place());
    if (journal.showing().wantsCurves()) {
      journal.showing().copyCurves(piece.assembly(), piece.state());
    }
    long start = System.nanoTime();
    loop.advance();
    piece.markUnsaved();
    lastStepNanos = System.nanoTime() - start;
    return false;
  }

  private void checkpoint() {
    long start = System.nanoTime();
    piece.checkpoint();
    savedAt = start;
  }
}
