package org.lightloop.formats;

import java.io.DataInputStream;
import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.lightloop.api.data.DataArray;
import org.lightloop.api.data.DataFormat;
import org.lightloop.api.data.NumberType;

/** MNIST's format: two zero bytes, a type, a rank, then the sides and the data, all big-endian. */
final class IdxFormat implements DataFormat {
  private static final Map<Integer, NumberType> TYPES =
      Map.of(
          0x08, NumberType.UINT8,
          0x09, NumberType.INT8,
          0x0B, NumberType.INT16,
          0x0C, NumberType.INT32,
          0x0D, NumberType.FLOAT32,
          0x0E, NumberType.FLOAT64);

  @Override
  public String name() {
    return "idx";
  }

  @Override
  public boolean recognises(byte[] head) {
    return head.length > 2 && head[0] == 0 && head[1] == 0 && TYPES.containsKey((int) head[2]);
  }

  @Override
  public Map<String, DataArray> read(Path file) throws IOException {
    try (DataInputStream in = new DataInputStream(Gzip.openEitherWay(file))) {
      int magic = in.readInt();
      NumberType type = TYPES.get(magic >> 8);
      if (type == null) {
        throw new DamagedFileException("not an IDX file");
      }
      List<Integer> shape = new ArrayList<>();
      while (shape.size() < (magic & 0xFF)) {
        shape.add(in.readInt());
        if (shape.getLast() < 0) {
          throw new DamagedFileException("its header has the impossible shape " + shape);
        }
      }
      ArrayLayout layout = new ArrayLayout(type, shape, ByteOrder.BIG_ENDIAN, false);
      return Map.of("", layout.read(in, Integer.MAX_VALUE));
    }
  }
}
