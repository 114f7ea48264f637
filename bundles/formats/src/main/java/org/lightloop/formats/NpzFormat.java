package org.lightloop.formats;

import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import org.lightloop.api.data.DataArray;
import org.lightloop.api.data.DataFormat;

/** NumPy's zip archive of named arrays. */
final class NpzFormat implements DataFormat {
  private static final String SUFFIX = ".npy";

  /** Not 1 January: for that date the JDK adds a field that depends on the time zone. */
  private static final LocalDateTime FIXED_TIME = LocalDateTime.of(1980, 2, 1, 0, 0);

  @Override
  public String name() {
    return "npz";
  }

  @Override
  public boolean recognises(byte[] head) {
    return head.length > 2 && head[0] == 'P' && head[1] == 'K' && (head[2] == 3 || head[2] == 5);
  }

  @Override
  public Map<String, DataArray> read(Path file) throws IOException {
    try (ZipFile zip = new ZipFile(file.toFile())) {
      List<? extends ZipEntry> members = zip.stream().filter(NpzFormat::isArray).toList();
      if (members.isEmpty() && zip.size() > 0) {
        throw new DamagedFileException("it is a zip archive with no NumPy arrays; unpack it");
      }
      Map<String, DataArray> arrays = new LinkedHashMap<>();
      ArrayLayout.requireRoom(members.stream().mapToDouble(ZipEntry::getSize).sum());
      for (ZipEntry member : members) {
        String name = member.getName().substring(0, member.getName().length() - SUFFIX.length());
        try {
          arrays.put(name, readMember(zip, member));
        } catch (DamagedFileException e) {
          throw new DamagedFileException("array '" + name + "': " + e.getMessage());
        }
      }
      return arrays;
    }
  }

  private static boolean isArray(ZipEntry entry) {
    return entry.getName().endsWith(SUFFIX) && !entry.getName().startsWith("__MACOSX/");
  }

  private static DataArray readMember(ZipFile zip, ZipEntry member) throws IOException {
    // ZipFile itself verifies neither the checksum nor the size.
    try (var in = new CheckedInputStream(zip.getInputStream(member), new CRC32())) {
      DataArray array = NpyHeader.read(in).read(in, Integer.MAX_VALUE);
      if (in.getChecksum().getValue() != member.getCrc()
          || array.bytes().limit() > member.getSize()) {
        throw new DamagedFileException("damaged: its checksum does not match");
      }
      return array;
    }
  }

  /** Stores without compression, which trained parameters gain little from. */
  @Override
  public void write(Map<String, DataArray> arrays, OutputStream out) throws IOException {
    try (ZipOutputStream zip = new ZipOutputStream(new LeftOpen(out))) {
      for (Map.Entry<String, DataArray> named : new TreeMap<>(arrays).entrySet()) {
        DataArray array = named.getValue();
        byte[] header = NpyHeader.of(array);
        CRC32 checksum = new CRC32();
        checksum.update(header);
        checksum.update(array.bytes().duplicate().rewind());
        ZipEntry member = new ZipEntry(named.getKey() + SUFFIX);
        member.setMethod(ZipEntry.STORED);
        member.setTimeLocal(FIXED_TIME);
        member.setSize((long) header.length + array.bytes().limit());
        member.setCrc(checksum.getValue());
        zip.putNextEntry(member);
        NpyFormat.writeArray(array, zip);
      }
    }
  }

  /** Lets the zip stream be closed, which frees its native deflater. */
  private static final class LeftOpen extends FilterOutputStream {
    LeftOpen(OutputStream out) {
      super(out);
    }

    @Override
    public void write(byte[] bytes, int from, int length) throws IOException {
      out.write(bytes, from, length);
    }

    @Override
    public void close() throws IOException {
      flush();
    }
  }
}
