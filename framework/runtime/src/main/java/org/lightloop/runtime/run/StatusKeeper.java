package org.lightloop.runtime.run;

import java.util.Map;
import org.lightloop.api.control.Bus;
import org.lightloop.runtime.store.Documents;
import org.lightloop.runtime.store.RunFolder;
import org.lightloop.runtime.store.RunRecord;
import org.lightloop.runtime.store.RunStatus;
import org.lightloop.runtime.store.RunStatus.Kind;
import org.lightloop.runtime.store.StorageException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One run's status, kept in memory, in its folder and on the bus. Any thread may change it. */
final class StatusKeeper {
  private static final Logger LOG = LoggerFactory.getLogger(StatusKeeper.class);

  private final RunRecord record;
  private final RunFolder folder;
  private final Journal journal;
  private final Announcer announcer;
  private volatile RunStatus current = RunStatus.of(Kind.QUEUED);

  StatusKeeper(RunRecord record, RunFolder folder, Journal journal, Announcer announcer) {
    this.record = record;
    this.folder = folder;
    this.journal = journal;
    this.announcer = announcer;
  }

  RunStatus current() {
    return current;
  }

  Map<String, Object> state() {
    Map<String, Object> state = Announcer.state(record, folder, current);
    state.put("simulated", journal.showing().isSimulated());
    return state;
  }

  /** Publishes a status unless it is the current one. */
  synchronized void report(RunStatus next) {
    if (!next.equals(current)) {
      publish(next);
    }
  }

  void publish(RunStatus next) {
    keep(next);
    announce();
  }

  /** Stores a status without announcing it. A full disk does not stop the run. */
  synchronized void keep(RunStatus next) {
    current = next;
    journal.noteStatus(next);
    try {
      Documents.writeJson(folder.statusFile(), next);
    } catch (StorageException e) {
      LOG.warn("{}", e.getMessage());
    }
  }

  synchronized void announce() {
    announcer.announce(record.id(), "state", state(), Bus.Delivery.RETAINED);
  }
}
