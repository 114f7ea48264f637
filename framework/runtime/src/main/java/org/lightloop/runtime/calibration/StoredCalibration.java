package org.lightloop.runtime.calibration;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import org.lightloop.api.calibration.Calibration;
import org.lightloop.api.data.DataFiles;
import org.lightloop.api.device.Identity;
import org.lightloop.runtime.store.Documents;
import org.lightloop.runtime.store.StorageException;

/** One calibration on disk, in the store or copied into a run folder. */
public record StoredCalibration(Path folder, Card card) {
  private static final String CARD = "calibration.json";
  private static final String ARRAYS = "arrays.npz";
  private static final String PLOT = "plot.html";

  /**
   * All but the arrays.
   *
   * @param number counts the calibrations of this kind in the store
   * @param source the bench's name, or the file that was fitted
   * @param benchDigest of the bench's definition, to foresee a match before devices are opened
   * @param identities of the devices that it holds for, by role; none if it is tied to no bench
   */
  public record Card(
      String kind,
      int number,
      String made,
      String source,
      String benchDigest,
      Map<String, Identity> identities,
      Map<String, String> settings,
      Map<String, Double> summary) {}

  /** Empty if none is there, or its writing was cut short. */
  public static Optional<StoredCalibration> at(Path folder) {
    return Optional.of(folder.resolve(CARD))
        .filter(Files::exists)
        .map(file -> new StoredCalibration(folder, Documents.readJson(file, Card.class)));
  }

  static StoredCalibration write(
      Path folder, Card card, Calibration calibration, String plot, DataFiles files) {
    Documents.writeText(folder.resolve(PLOT), plot);
    if (!calibration.arrays().isEmpty()) {
      StorageException.guard(
          folder, () -> files.write(folder.resolve(ARRAYS), calibration.arrays()));
    }
    Documents.writeJson(folder.resolve(CARD), card);
    return new StoredCalibration(folder, card);
  }

  public Calibration read(DataFiles files) {
    Path arrays = folder.resolve(ARRAYS);
    return new Calibration(Files.exists(arrays) ? files.readAll(arrays) : Map.of(), card.summary);
  }

  public Path plot() {
    return folder.resolve(PLOT);
  }

  /** Whether it was made on these units. */
  public boolean holdsFor(Map<String, Identity> units) {
    return !card.identities.isEmpty() && units.entrySet().containsAll(card.identities.entrySet());
  }

  boolean isOlderThan(StoredCalibration other) {
    return Instant.parse(card.made).isBefore(Instant.parse(other.card.made));
  }

  /** Takes a copy out of a run's folder. */
  public void discardCopy() {
    StorageException.guard(folder, () -> Files.deleteIfExists(folder.resolve(CARD)));
  }

  public String label() {
    return "the " + card.kind + " calibration " + card.number;
  }

  StoredCalibration copyTo(Path target, DataFiles files) {
    StorageException.guard(
        target,
        () -> {
          Files.deleteIfExists(target.resolve(CARD));
          Files.deleteIfExists(target.resolve(ARRAYS));
          write(
              target,
              card,
              read(files),
              Files.exists(plot()) ? Files.readString(plot()) : "",
              files);
        });
    return new StoredCalibration(target, card);
  }
}
