package org.lightloop.formats;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.lightloop.api.data.DataArray;
import org.lightloop.api.data.DataFormat;
import org.lightloop.api.data.NumberType;
import org.lightloop.api.data.Volume;

/**
 * A DICOM image, or a folder that holds one series. Slices are ordered by position, never by name.
 */
final class DicomFormat implements DataFormat {
  private static final byte[] MAGIC = {'D', 'I', 'C', 'M'};
  private static final int FOLDER_DEPTH = 4;
  private static final int MOST_FILES = 20_000;

  /** How far a slice may be from its even place, as a share of the step. */
  private static final double STEP_TOLERANCE = 0.05;

  /** The files in a folder and the few levels below it, hidden ones left out. */
  static List<Path> filesWithin(Path folder) throws IOException {
    try (Stream<Path> all = Files.walk(folder, FOLDER_DEPTH, FileVisitOption.FOLLOW_LINKS)) {
      List<Path> files =
          all.filter(
                  path ->
                      Files.isRegularFile(path)
                          && !String.valueOf(path.getFileName()).startsWith("."))
              .limit(MOST_FILES + 1)
              .sorted()
              .toList();
      if (files.size() > MOST_FILES) {
        throw new DamagedFileException(
            "is a folder of more than " + MOST_FILES + " files; give one series");
      }
      return files;
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
  }

  @Override
  public String name() {
    return "dcm";
  }

  @Override
  public boolean recognises(byte[] head) {
    int end = DicomElements.PREAMBLE + MAGIC.length;
    return head.length >= end
        && Arrays.equals(head, DicomElements.PREAMBLE, end, MAGIC, 0, MAGIC.length);
  }

  @Override
  public Map<String, DataArray> read(Path file) throws IOException {
    DicomSlice slice =
        slice(file)
            .orElseThrow(
                () ->
                    new DamagedFileException(
                        "it is a DICOM file with no image, or a truncated one"));
    return alone(slice, slice.pixels()).toArrays();
  }

  @Override
  public Map<String, DataArray> readFolder(Path folder) throws IOException {
    List<DicomSlice> slices = new ArrayList<>();
    double bytes = 0;
    for (Path file : filesWithin(folder)) {
      try {
        if (recognises(InstalledFormats.head(file)) && slice(file).map(slices::add).isPresent()) {
          bytes += slices.getLast().pixels().bytes().limit();
        }
      } catch (DamagedFileException e) {
        throw new DamagedFileException(folder.relativize(file) + ": " + e.getMessage());
      }
      ArrayLayout.requireRoom(bytes);
    }
    long series = slices.stream().map(DicomSlice::series).distinct().count();
    if (series != 1) {
      throw new DamagedFileException(
          "it holds " + series + " DICOM series; give a folder with one");
    }
    slices.sort(Comparator.comparingDouble(DicomSlice::depth));
    return stack(slices).toArrays();
  }

  /** Empty for a file that is no image, such as a DICOMDIR or a report. */
  private static Optional<DicomSlice> slice(Path file) throws IOException {
    try (InputStream in = Gzip.openEitherWay(file)) {
      DicomElements elements = new DicomElements(in.readNBytes((int) ArrayLayout.MOST_BYTES));
      boolean image = elements.has(DicomElements.PIXEL_DATA) || elements.has(0x00280010);
      return image ? Optional.of(DicomSlice.of(elements)) : Optional.empty();
    }
  }

  private static Volume alone(DicomSlice slice, DataArray voxels) {
    double[] step = Arrays.stream(slice.normal()).map(part -> part * slice.thickness()).toArray();
    return new Volume(voxels, slice.slope(), slice.intercept(), slice.affine(step));
  }

  private static Volume stack(List<DicomSlice> slices) throws DamagedFileException {
    DicomSlice first = slices.getFirst();
    List<Integer> shape =
        List.of(slices.size(), first.pixels().shape().get(0), first.pixels().shape().get(1));
    if (slices.size() == 1) {
      return alone(first, new DataArray(first.pixels().type(), shape, first.pixels().bytes()));
    }
    double[] affine = first.affine(evenStep(slices));
    boolean alike =
        slices.stream()
            .allMatch(
                each ->
                    each.slope() == first.slope()
                        && each.intercept() == first.intercept()
                        && each.pixels().type() == first.pixels().type());
    NumberType type = alike ? first.pixels().type() : NumberType.FLOAT32;
    ArrayLayout.requireRoom((double) slices.size() * first.pixels().length() * type.bytes());
    ByteBuffer voxels =
        ByteBuffer.allocate(slices.size() * first.pixels().length() * type.bytes())
            .order(ByteOrder.LITTLE_ENDIAN);
    for (DicomSlice slice : slices) {
      if (alike) {
        voxels.put(slice.pixels().bytes().duplicate());
      } else {
        IntStream.range(0, slice.pixels().length())
            .forEach(
                i ->
                    voxels.putFloat(
                        (float) (slice.pixels().real(i) * slice.slope() + slice.intercept())));
      }
    }
    return new Volume(
        new DataArray(type, shape, voxels.flip()),
        alike ? first.slope() : 1,
        alike ? first.intercept() : 0,
        affine);
  }

  private static double[] evenStep(List<DicomSlice> slices) throws DamagedFileException {
    DicomSlice first = slices.getFirst();
    double[] step = new double[3];
    Arrays.setAll(
        step, i -> (slices.getLast().position()[i] - first.position()[i]) / (slices.size() - 1));
    double mean = (slices.getLast().depth() - first.depth()) / (slices.size() - 1);
    for (int k = 1; k < slices.size(); k++) {
      DicomSlice slice = slices.get(k);
      if (!slice.pixels().shape().equals(first.pixels().shape())
          || IntStream.range(0, 6)
              .anyMatch(i -> Math.abs(slice.frame()[i] - first.frame()[i]) > 1e-3)) {
        throw new DamagedFileException("its slices differ in size, spacing or orientation");
      }
      int index = k;
      if (mean == 0
          || IntStream.range(0, 3)
              .anyMatch(
                  i ->
                      Math.abs(first.position()[i] + index * step[i] - slice.position()[i])
                          > STEP_TOLERANCE * mean)) {
        var gaps =
            IntStream.range(1, slices.size())
                .mapToDouble(n -> slices.get(n).depth() - slices.get(n - 1).depth())
                .summaryStatistics();
        throw new DamagedFileException(
            String.format(
                Locale.ROOT,
                "its slices are from %.3f to %.3f mm apart: some are missing, repeated or out of"
                    + " line",
                gaps.getMin(),
                gaps.getMax()));
      }
    }
    return step;
  }
}
