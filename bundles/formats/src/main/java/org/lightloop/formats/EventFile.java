package org.lightloop.formats;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Optional;
import org.lightloop.api.data.EventChunk;
import org.lightloop.api.data.EventRecording;
import org.lightloop.api.device.Size;
import org.lightloop.formats.events.EventStream;

/** A Prophesee recording on disk, gzipped or not. */
final class EventFile implements EventRecording {
  private final Path file;
  private final InputStream in;
  private final EventStream stream;

  private EventFile(Path file, InputStream in) throws IOException {
    this.file = file;
    this.in = in;
    stream = new EventStream(in);
  }

  static EventFile open(Path file) throws IOException {
    InputStream in = Gzip.openEitherWay(file);
    try {
      return new EventFile(file, in);
    } catch (IOException e) {
      in.close();
      throw e;
    }
  }

  @Override
  public Optional<Size> sensor() {
    return stream.sensor();
  }

  @Override
  public Optional<EventChunk> next() {
    try {
      return stream.next();
    } catch (IOException e) {
      throw InstalledFormats.refusal(file, e);
    }
  }

  @Override
  public boolean isCut() {
    return stream.isCut();
  }

  @Override
  public void close() {
    try {
      in.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
