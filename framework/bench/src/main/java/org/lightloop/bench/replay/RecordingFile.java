package org.lightloop.bench.replay;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.zip.CRC32;
import org.lightloop.api.BadInputException;
import org.lightloop.api.device.Measurement;

/**
 * A file of entries that is only ever appended to; docs/replay.md has the layout. An entry that a
 * kill cut short is ignored, and the next one takes its place.
 */
final class RecordingFile implements AutoCloseable {
  private static final byte[] MAGIC = "lightloop recording\n".getBytes(StandardCharsets.US_ASCII);
  private static final int VERSION = 1;
  private static final int START = MAGIC.length + Integer.BYTES;
  private static final int HEAD_BYTES = 3 * Integer.BYTES + 2 * Long.BYTES + Integer.BYTES;

  private final Path path;
  private final FileChannel channel;
  private long end = START;

  /** What an entry is filed under: a kind of measurement with its id and clock, or a note. */
  record Key(int kind, long id, long clock) {
    /** The recording's id. */
    static final Key TITLE = new Key(-1, 0, 0);

    /** Devices' identities. */
    static final Key UNITS = new Key(-2, 0, 0);

    static Key of(Measurement measurement) {
      int kind =
          switch (measurement.purpose()) {
            case RUN -> 0;
            case PREFLIGHT -> 1;
            case REFERENCE -> 2;
            case CALIBRATION -> 3;
          };
      return new Key(kind, measurement.id(), measurement.clock());
    }
  }

  /** Where an entry's calls are. */
  record Entry(Key key, long position, int length, int checksum) {}

  private RecordingFile(Path path, FileChannel channel) {
    this.path = path;
    this.channel = channel;
  }

  /** Opens a recording, and tells {@code index} of each whole entry in order. */
  static RecordingFile open(Path path, boolean appending, Consumer<Entry> index) {
    try {
      if (appending) {
        Files.createDirectories(path.toAbsolutePath().getParent());
      }
      FileChannel channel =
          appending
              ? FileChannel.open(
                  path,
                  StandardOpenOption.READ,
                  StandardOpenOption.WRITE,
                  StandardOpenOption.CREATE)
              : FileChannel.open(path);
      RecordingFile file = new RecordingFile(path, channel);
      try {
        if (appending && channel.size() == 0) {
          file.write(ByteBuffer.allocate(START).put(MAGIC).putInt(VERSION).flip(), 0);
        }
        file.scan(index);
        return file;
      } catch (IOException | RuntimeException e) {
        channel.close();
        throw e;
      }
    } catch (NoSuchFileException e) {
      throw new BadInputException("the recording " + path + " does not exist", e);
    } catch (IOException e) {
      throw new BadInputException("cannot open the recording " + path + ": " + e.getMessage(), e);
    }
  }

  private void scan(Consumer<Entry> index) throws IOException {
    long size = channel.size();
    ByteBuffer start = read(0, (int) Math.min(START, size));
    if (size < START || !start.slice(0, MAGIC.length).equals(ByteBuffer.wrap(MAGIC))) {
      throw new BadInputException(path + " is not a recording of a bench");
    } else if (start.getInt(MAGIC.length) != VERSION) {
      throw new BadInputException(
          path + " was recorded by a newer Lightloop; this one reads version " + VERSION);
    }
    while (end + HEAD_BYTES <= size) {
      ByteBuffer head = read(end, HEAD_BYTES);
      Entry entry =
          new Entry(
              new Key(head.getInt(), head.getLong(), head.getLong()),
              end + HEAD_BYTES,
              head.getInt(),
              head.getInt());
      if (head.getInt() != checksum(head.slice(0, HEAD_BYTES - Integer.BYTES))
          || entry.length < 0) {
        throw damaged(end);
      } else if (entry.position + entry.length > size) {
        return;
      }
      index.accept(entry);
      end = entry.position + entry.length;
    }
  }

  List<Call> calls(Entry entry) {
    try {
      ByteBuffer bytes = read(entry.position, entry.length);
      if (checksum(bytes.duplicate()) != entry.checksum) {
        throw damaged(entry.position);
      }
      DataInputStream in = new DataInputStream(new ByteArrayInputStream(bytes.array()));
      List<Call> calls = new ArrayList<>();
      while (in.available() > 0) {
        calls.add(Call.read(in));
      }
      return calls;
    } catch (IOException e) {
      throw new BadInputException("cannot read the recording " + path + ": " + e.getMessage(), e);
    }
  }

  void append(Key key, List<Call> calls) {
    try {
      ByteArrayOutputStream all = new ByteArrayOutputStream();
      DataOutputStream out = new DataOutputStream(all);
      for (Call call : calls) {
        call.write(out);
      }
      ByteBuffer body = ByteBuffer.wrap(all.toByteArray());
      ByteBuffer head = ByteBuffer.allocate(HEAD_BYTES);
      head.putInt(key.kind)
          .putLong(key.id)
          .putLong(key.clock)
          .putInt(all.size())
          .putInt(checksum(body.duplicate()));
      head.putInt(checksum(head.slice(0, head.position())));
      channel.truncate(end);
      write(head.flip(), end);
      write(body, end + HEAD_BYTES);
      end += HEAD_BYTES + all.size();
    } catch (IOException e) {
      throw cannotWrite(e);
    }
  }

  void flush() {
    try {
      channel.force(false);
    } catch (IOException e) {
      throw cannotWrite(e);
    }
  }

  private ByteBuffer read(long position, int length) throws IOException {
    ByteBuffer bytes = ByteBuffer.allocate(length);
    while (bytes.hasRemaining()) {
      if (channel.read(bytes, position + bytes.position()) < 0) {
        throw damaged(position);
      }
    }
    return bytes.flip();
  }

  private void write(ByteBuffer bytes, long position) throws IOException {
    while (bytes.hasRemaining()) {
      channel.write(bytes, position + bytes.position());
    }
  }

  private static int checksum(ByteBuffer bytes) {
    CRC32 crc = new CRC32();
    crc.update(bytes);
    return (int) crc.getValue();
  }

  private BadInputException damaged(long position) {
    return new BadInputException("the recording " + path + " is damaged at byte " + position);
  }

  private UncheckedIOException cannotWrite(IOException cause) {
    return new UncheckedIOException(
        "cannot write the recording " + path + ": " + cause.getMessage(), cause);
  }

  @Override
  public void close() {
    try {
      channel.close();
    } catch (IOException e) {
      throw cannotWrite(e);
    }
  }
}
