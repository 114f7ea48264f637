package org.lightloop.formats;

import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.lightloop.api.BadInputException;
import org.lightloop.api.data.DataArray;
import org.lightloop.api.data.DataFormat;
import org.lightloop.api.data.Volume;

/** NIfTI 1 and 2, as one file or a pair, in either byte order. It writes NIfTI-1. */
record NiftiFormat(boolean gzipped) implements DataFormat {
  private static final int BUFFER = 1 << 16;

  /** For the .img of a pair, its .hdr; for any other file, the file itself. */
  static Path headerOf(Path file) {
    return partner(file, "img", "hdr").orElse(file);
  }

  private static Optional<Path> partner(Path file, String own, String other) {
    Matcher name =
        Pattern.compile("(?i)(.*\\.)" + own + "(\\.gz)?")
            .matcher(String.valueOf(file.getFileName()));
    if (!name.matches()) {
      return Optional.empty();
    }
    return Stream.of(other, other + ".gz", other.toUpperCase(Locale.ROOT))
        .map(extension -> file.resolveSibling(name.group(1) + extension))
        .filter(Files::isRegularFile)
        .findFirst();
  }

  @Override
  public String name() {
    return gzipped ? "nii.gz" : "nii";
  }

  @Override
  public boolean recognises(byte[] head) {
    return NiftiHeader.size(head) > 0;
  }

  @Override
  public Map<String, DataArray> read(Path file) throws IOException {
    byte[] bytes = new byte[NiftiHeader.size(InstalledFormats.head(file))];
    try (DataInputStream in = new DataInputStream(Gzip.openEitherWay(file))) {
      in.readFully(bytes);
    }
    NiftiHeader header = new NiftiHeader(bytes);
    Path voxels =
        header.holdsItsVoxels()
            ? file
            : partner(file, "hdr", "img")
                .orElseThrow(
                    () ->
                        new DamagedFileException(
                            "it is only a header, and the .img file with its voxels is missing"));
    if (!header.isNifti()) {
      throw new DamagedFileException(
          "it is Analyze 7.5, which does not tell left from right; convert it to NIfTI");
    }
    try (InputStream in = Gzip.openEitherWay(voxels)) {
      in.skipNBytes(header.voxelOffset());
      return header.volume(header.layout().read(in, Integer.MAX_VALUE)).toArrays();
    }
  }

  @Override
  public void write(Map<String, DataArray> arrays, OutputStream out) throws IOException {
    Volume volume =
        Volume.of(arrays)
            .orElseThrow(() -> new BadInputException("only a volume can be written as NIfTI"));
    OutputStream target = gzipped ? new GZIPOutputStream(out, BUFFER) : out;
    target.write(NiftiHeader.describing(volume));
    Channels.newChannel(target).write(volume.stored().bytes().duplicate());
    if (target instanceof GZIPOutputStream zipped) {
      zipped.finish();
    }
  }
}
