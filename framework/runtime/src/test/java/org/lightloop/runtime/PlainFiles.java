package org.lightloop.runtime;

import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.lightloop.api.BadInputException;
import org.lightloop.api.data.DataArray;
import org.lightloop.api.data.DataFiles;
import org.lightloop.api.data.EventRecording;
import org.lightloop.api.data.NumberType;

/** The simplest files that hold arrays, on a disk that a test can fill. */
final class PlainFiles implements DataFiles {
  volatile boolean full;

  @Override
  public Map<String, DataArray> readAll(Path file) {
    Map<String, DataArray> arrays = new LinkedHashMap<>();
    try (DataInputStream in = new DataInputStream(Files.newInputStream(file))) {
      for (int left = in.readInt(); left > 0; left--) {
        String name = in.readUTF();
        NumberType type = NumberType.valueOf(in.readUTF());
        List<Integer> shape = Stream.of(in.readUTF().split("x")).map(Integer::valueOf).toList();
        arrays.put(name, new DataArray(type, shape, ByteBuffer.wrap(in.readNBytes(in.readInt()))));
      }
    } catch (IOException | IllegalArgumentException e) {
      throw new BadInputException(file + " is missing or cut short", e);
    }
    return arrays;
  }

  @Override
  public DataArray read(Path file) {
    return readAll(file).values().iterator().next();
  }

  @Override
  public Optional<EventRecording> openEvents(Path file) {
    return Optional.empty();
  }

  @Override
  public void write(Path file, Map<String, DataArray> arrays) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (DataOutputStream out = new DataOutputStream(bytes)) {
      out.writeInt(arrays.size());
      for (var entry : arrays.entrySet()) {
        DataArray array = entry.getValue();
        byte[] content = new byte[array.bytes().remaining()];
        array.bytes().get(0, content);
        out.writeUTF(entry.getKey());
        out.writeUTF(array.type().name());
        out.writeUTF(array.shape().stream().map(String::valueOf).collect(Collectors.joining("x")));
        out.writeInt(content.length);
        out.write(content);
      }
      if (full) {
        throw new IOException("No space left on device");
      }
      Files.move(
          Files.write(file.resolveSibling(".new"), bytes.toByteArray()),
          file,
          StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
