package org.lightloop.runtime.store;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.zip.CRC32C;
import org.lightloop.api.BadInputException;
import org.lightloop.api.data.DataArray;
import org.lightloop.api.tensor.Recording;

/**
 * How much of a recording is on disk. Its file holds each row after its length, a big-endian int32.
 * Bytes past {@code bytes} belong to no checkpoint and are written over.
 */
record RecordingFile(long number, long rows, long bytes, long checksum) {
  static RecordingFile of(DataArray entry) {
    var numbers = entry.bytes().asLongBuffer();
    return new RecordingFile(numbers.get(), numbers.get(), numbers.get(), numbers.get());
  }

  DataArray toArray() {
    return DataArray.of(new long[] {number, rows, bytes, checksum}, 4);
  }

  Path path(Path folder) {
    return folder.resolve("recording-" + number + ".bin");
  }

  /** Writes the rows that are new since this, and flushes them to disk. */
  RecordingFile append(Path folder, Recording recording) throws IOException {
    if (rows == recording.size()) {
      return this;
    }
    try (FileChannel file =
        FileChannel.open(path(folder), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
      DataOutputStream out =
          new DataOutputStream(
              new BufferedOutputStream(Channels.newOutputStream(file.position(bytes)), 1 << 16));
      long sum = checksum;
      for (int i = (int) rows; i < recording.size(); i++) {
        out.writeInt(recording.row(i).length);
        out.write(recording.row(i));
        sum = extend(sum, recording.row(i));
      }
      out.flush();
      file.truncate(file.position()).force(true);
      return new RecordingFile(number, recording.size(), file.position(), sum);
    }
  }

  void readInto(Path folder, Recording recording) {
    if (rows == 0) {
      return;
    }
    long sum = 0;
    try (DataInputStream in =
        new DataInputStream(new BufferedInputStream(Files.newInputStream(path(folder)), 1 << 16))) {
      for (int i = 0; i < rows; i++) {
        recording.append(
            in.readNBytes(Math.clamp(in.readInt(), 0, (int) Math.min(bytes, Integer.MAX_VALUE))));
        sum = extend(sum, recording.row(i));
      }
    } catch (IOException e) {
      throw new BadInputException(path(folder) + " is missing or cut short", e);
    }
    if (sum != checksum) {
      throw new BadInputException(path(folder) + " does not match its checksum");
    }
  }

  private static long extend(long sum, byte[] row) {
    CRC32C crc = new CRC32C();
    crc.update(row);
    return sum * 31 + crc.getValue();
  }
}
