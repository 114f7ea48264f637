package org.lightloop.formats;

import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.lightloop.api.data.DataArray;
import org.lightloop.api.data.NumberType;

/** The start of an npy file: a signature, a version and a Python dictionary. */
final class NpyHeader {
  static final byte[] SIGNATURE = {(byte) 0x93, 'N', 'U', 'M', 'P', 'Y'};

  private static final int LONGEST = 1 << 16;
  private static final int ALIGNMENT = 64;
  private static final int PREFIX_BYTES = SIGNATURE.length + 4;
  private static final Pattern STRUCTURED = entry("descr", "[\\[(]");
  private static final Pattern DESCR = entry("descr", "['\"]([<>|=]?)([^'\"]{1,32})['\"]");
  private static final Pattern ORDER = entry("fortran_order", "(True|False)");
  private static final Pattern SHAPE = entry("shape", "\\(([^)]{0,1000})\\)");

  private NpyHeader() {}

  private static Pattern entry(String key, String value) {
    return Pattern.compile("['\"]" + key + "['\"]\\s*:\\s*" + value);
  }

  static ArrayLayout read(InputStream stream) throws IOException {
    String text = dictionary(new DataInputStream(stream));
    if (STRUCTURED.matcher(text).find()) {
      throw new DamagedFileException(
          "it is a structured array (one with named fields); save each field as a plain array");
    }
    Matcher descr = find(DESCR, text, "descr");
    return new ArrayLayout(
        type(descr.group(2)),
        shape(find(SHAPE, text, "shape").group(1)),
        descr.group(1).equals(">") ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN,
        find(ORDER, text, "fortran_order").group(1).equals("True"));
  }

  private static String dictionary(DataInputStream in) throws IOException {
    if (!Arrays.equals(in.readNBytes(SIGNATURE.length), SIGNATURE)) {
      throw new DamagedFileException("it does not start as an npy array does");
    }
    int major = in.readUnsignedByte();
    int minor = in.readUnsignedByte();
    if (major < 1 || major > 3 || minor != 0) {
      throw new DamagedFileException(
          "it is npy version " + major + "." + minor + ", and Lightloop reads 1.0, 2.0 and 3.0");
    }
    int length =
        major == 1 ? Character.reverseBytes(in.readChar()) : Integer.reverseBytes(in.readInt());
    if (length < 0 || length > LONGEST) {
      throw new DamagedFileException("its header is longer than " + LONGEST + " bytes");
    }
    byte[] text = new byte[length];
    in.readFully(text);
    // Version 3 is UTF-8, but only the field names of structured arrays go beyond ASCII.
    return new String(text, StandardCharsets.ISO_8859_1);
  }

  private static Matcher find(Pattern pattern, String text, String key) throws IOException {
    Matcher matcher = pattern.matcher(text);
    if (!matcher.find()) {
      throw new DamagedFileException("its header is damaged: it has no readable '" + key + "'");
    }
    return matcher;
  }

  private static NumberType type(String code) throws IOException {
    for (NumberType type : NumberType.values()) {
      if (codeOf(type).equals(code)) {
        return type;
      }
    }
    String content =
        switch (code.charAt(0)) {
          case 'O' -> "pickled Python objects (an object array), which could run code";
          case 'U', 'S' -> "text";
          case 'M', 'm' -> "dates or durations";
          default -> "values of the unsupported type '" + code + "'";
        };
    throw new DamagedFileException("it holds " + content + "; save plain numbers");
  }

  private static List<Integer> shape(String tuple) throws IOException {
    List<Integer> shape = new ArrayList<>();
    // Python 2 wrote an L after long integers.
    for (String side : tuple.replace("L", "").strip().split(",")) {
      if (side.strip().matches("[0-9]{1,18}")) {
        long length = Long.parseLong(side.strip());
        ArrayLayout.requireRoom((double) length);
        shape.add((int) length);
      } else if (!tuple.isBlank()) {
        throw new DamagedFileException("its header has the impossible shape (" + tuple + ")");
      }
    }
    return shape;
  }

  static byte[] of(DataArray array) {
    String dictionary =
        "{'descr': '%s', 'fortran_order': False, 'shape': (%s), }"
            .formatted(
                (array.type().bytes() == 1 ? "|" : "<") + codeOf(array.type()),
                array.shape().stream().map(side -> side + ",").collect(Collectors.joining(" ")));
    int padding = Math.floorMod(-(PREFIX_BYTES + dictionary.length() + 1), ALIGNMENT);
    byte[] text = (dictionary + " ".repeat(padding) + "\n").getBytes(StandardCharsets.US_ASCII);
    return ByteBuffer.allocate(PREFIX_BYTES + text.length)
        .order(ByteOrder.LITTLE_ENDIAN)
        .put(SIGNATURE)
        .put(new byte[] {1, 0})
        .putShort((short) text.length)
        .put(text)
        .array();
  }

  private static String codeOf(NumberType type) {
    // NumPy's letter for each kind (bool, int, uint, float, complex) is its initial.
    return type.name().substring(0, 1).toLowerCase(Locale.ROOT) + type.bytes();
  }
}
