package org.lightloop.formats;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The top-level data elements of a DICOM file (PS3.10 and PS3.5). Sequences are skipped. */
final class DicomElements {
  static final int PREAMBLE = 128;
  static final int PIXEL_DATA = 0x7FE00010;

  private static final int TRANSFER_SYNTAX = 0x00020010;
  private static final int ITEM = 0xFFFEE000;
  private static final int UNDEFINED_LENGTH = -1;
  private static final int DEEPEST = 64;
  private static final int MOST_ELEMENTS = 100_000;
  private static final Set<String> LONG_FORMS =
      Set.of("OB", "OD", "OF", "OL", "OV", "OW", "SQ", "SV", "UC", "UN", "UR", "UT", "UV");
  private static final String SYNTAX = "1.2.840.10008.1.2";

  private final Map<Integer, ByteBuffer> values = new HashMap<>();
  private final ByteBuffer file;
  private final boolean runLength;
  private ByteBuffer lastFragment = ByteBuffer.allocate(0);

  DicomElements(byte[] bytes) throws DamagedFileException {
    file = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).position(PREAMBLE + 4);
    try {
      while (file.getShort(file.position()) == 2) {
        readElement(true, 0);
      }
      String syntax = text(TRANSFER_SYNTAX);
      runLength = syntax.equals(SYNTAX + ".5");
      if (!runLength && !List.of(SYNTAX, SYNTAX + ".1", SYNTAX + ".2").contains(syntax)) {
        throw new DamagedFileException(
            "it is compressed as %s (transfer syntax %s), which is not read; decompress it first, as with gdcmconv --raw"
                .formatted(compression(syntax), syntax));
      }
      file.order(syntax.equals(SYNTAX + ".2") ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
      while (file.hasRemaining() && !has(PIXEL_DATA)) {
        readElement(!syntax.equals(SYNTAX), 0);
      }
    } catch (BufferUnderflowException | IndexOutOfBoundsException _) {
      throw new DamagedFileException(
          "truncated or damaged: an element runs past the end of the file");
    }
  }

  private static String compression(String syntax) {
    return switch (syntax.replace(SYNTAX, "")) {
      case ".1.99" -> "Deflate";
      case ".4.50", ".4.51" -> "JPEG";
      case ".4.57", ".4.70" -> "lossless JPEG";
      case ".4.80", ".4.81" -> "JPEG-LS";
      case ".4.90", ".4.91", ".4.92", ".4.93" -> "JPEG 2000";
      case ".4.201", ".4.202", ".4.203" -> "high-throughput JPEG 2000";
      default -> "an unknown kind";
    };
  }

  /** Returns false at the delimiter of an item or a sequence. */
  private boolean readElement(boolean explicit, int depth) throws DamagedFileException {
    if (depth > DEEPEST) {
      throw new DamagedFileException("its sequences are nested more than " + DEEPEST + " deep");
    }
    int tag = file.getChar() << 16 | file.getChar();
    boolean marker = tag >>> 16 == ITEM >>> 16;
    String form =
        explicit && !marker ? new String(new byte[] {file.get(), file.get()}, ISO_8859_1) : "";
    if (LONG_FORMS.contains(form)) {
      file.getShort();
    }
    int length = form.isEmpty() || LONG_FORMS.contains(form) ? file.getInt() : file.getChar();
    ByteBuffer value;
    if (length == UNDEFINED_LENGTH) {
      boolean more = true;
      while (more) {
        more = readElement(explicit && !form.equals("UN"), depth + 1);
      }
      value = tag == PIXEL_DATA ? lastFragment : ByteBuffer.allocate(0);
    } else {
      value = file.slice(file.position(), length).order(file.order());
      file.position(file.position() + length);
      lastFragment = tag == ITEM ? value : lastFragment;
    }
    if (depth == 0) {
      values.put(tag, value);
      if (values.size() > MOST_ELEMENTS) {
        throw new DamagedFileException("it has more than " + MOST_ELEMENTS + " elements");
      }
    }
    return !marker || tag == ITEM;
  }

  boolean isRunLength() {
    return runLength;
  }

  boolean has(int tag) {
    return bytes(tag).hasRemaining();
  }

  /** Empty if the element is absent. */
  ByteBuffer bytes(int tag) {
    return values.getOrDefault(tag, ByteBuffer.allocate(0));
  }

  String text(int tag) {
    return ISO_8859_1.decode(bytes(tag).duplicate()).toString().trim();
  }

  int unsignedShort(int tag, String name) throws DamagedFileException {
    if (bytes(tag).remaining() != Short.BYTES) {
      throw new DamagedFileException("its " + name + " is missing");
    }
    return bytes(tag).getChar(0);
  }

  /** As many decimals as {@code byDefault} has, which stands in if the element is absent. */
  double[] decimals(int tag, double... byDefault) throws DamagedFileException {
    if (text(tag).isEmpty()) {
      return byDefault;
    }
    String[] parts = text(tag).split("\\\\", -1);
    if (parts.length != byDefault.length
        || !Stream.of(parts)
            .allMatch(
                part ->
                    part.matches(
                        " *[-+]?(\\d{1,20}\\.?\\d{0,30}|\\.\\d{1,30})([eE][-+]?0?\\d{1,2})? *"))) {
      throw new DamagedFileException(
          "its element (%04X,%04X) should hold %d numbers"
              .formatted(tag >>> 16, tag & 0xFFFF, byDefault.length));
    }
    return Stream.of(parts).mapToDouble(Double::parseDouble).toArray();
  }
}
