package org.lightloop.launcher.host;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.EnumMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.lightloop.api.BadInputException;
import org.lightloop.provisioning.inventory.CodeFolder;

/**
 * How the processes of one home find each other. Each fact is a lock on one byte of one file, so
 * the operating system withdraws it when its process dies, and none is ever stale. A process must
 * have only one of these for a home, as closing the file drops all of its locks.
 */
public final class HomeLock implements AutoCloseable {
  /** What a process can hold. */
  public enum Claim {
    /** The right to host the home's controller. */
    OWNER,
    /** The controller has started, and has not yet finished stopping. */
    STARTED,
    /** The controller will stay for any command that joins now. */
    WELCOMING,
    /** Shared by the commands that have joined. A transient controller waits for them to leave. */
    GUESTS
  }

  private final FileChannel file;
  private final Map<Claim, FileLock> held = new EnumMap<>(Claim.class);

  public HomeLock(Path home) {
    try {
      file =
          FileChannel.open(
              CodeFolder.create(home).resolve("controller.lock"),
              StandardOpenOption.CREATE,
              StandardOpenOption.READ,
              StandardOpenOption.WRITE);
    } catch (IOException e) {
      throw new BadInputException(
          "cannot use %s as Lightloop's home (%s); set LIGHTLOOP_HOME to a folder that you can write"
              .formatted(home, e),
          e);
    }
  }

  /** Takes a claim for this process alone, unless another has any share in it. */
  public boolean tryTake(Claim claim) throws IOException {
    return keep(claim, file.tryLock(claim.ordinal(), 1, false));
  }

  /** Waits until no other process has the claim, and takes it. */
  public void take(Claim claim) throws IOException {
    keep(claim, file.lock(claim.ordinal(), 1, false));
  }

  /** Takes a share in a claim, unless one process has it alone. */
  public boolean tryShare(Claim claim) throws IOException {
    return keep(claim, file.tryLock(claim.ordinal(), 1, true));
  }

  /** Whether another process has the claim alone. This one must not have it. */
  public boolean isTaken(Claim claim) throws IOException {
    boolean free = tryShare(claim);
    release(claim);
    return !free;
  }

  public void release(Claim claim) throws IOException {
    FileLock lock = held.remove(claim);
    if (lock != null) {
      lock.release();
    }
  }

  private boolean keep(Claim claim, @Nullable FileLock lock) {
    if (lock != null) {
      held.put(claim, lock);
    }
    return lock != null;
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
