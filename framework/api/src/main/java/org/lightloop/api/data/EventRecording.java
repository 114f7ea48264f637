package org.lightloop.api.data;

import java.util.Optional;
import org.lightloop.api.BadInputException;
import org.lightloop.api.device.Size;
import org.osgi.annotation.versioning.ProviderType;

/** An event camera's recording, read once from its start in constant memory, by one thread. */
@ProviderType
public interface EventRecording extends AutoCloseable {
  /** The sensor's size, if the file states it. Every event then lies within it. */
  Optional<Size> sensor();

  /**
   * The next chunk, which is valid until the next call; empty at the end.
   *
   * @throws BadInputException naming the file and the cause, if it is damaged
   */
  Optional<EventChunk> next();

  /**
   * Whether the file breaks off in the middle of an event. Known once {@link #next} has reached the
   * end; every whole event before the cut has then been given.
   */
  boolean isCut();

  @Override
  void close();
}
