package org.lightloop.fetch;

import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.lightloop.api.BadInputException;

/**
 * A data set that can be fetched.
 *
 * @param base the folder of its files on the web, ending in a slash
 * @param credit who made it, and its terms
 */
record PublicSet(String name, String description, String credit, String base, List<Part> parts) {
  /** No file of any set comes near this, packed or unpacked. */
  static final long MAX_FILE_BYTES = 1L << 30;

  /** One file. Without a checksum, it is checked against the one that the server publishes. */
  record Part(String name, Optional<Checksum> checksum) {}

  private static final List<String> DRAWINGS =
      List.of(
          "clock",
          "chair",
          "computer",
          "eyeglasses",
          "tent",
          "snowflake",
          "pants",
          "hurricane",
          "flower",
          "crown");

  static final List<PublicSet> ALL =
      List.of(
          new PublicSet(
              "mnist",
              "70,000 handwritten digits",
              "LeCun, Cortes and Burges; usually given as CC BY-SA 3.0",
              "https://storage.googleapis.com/cvdf-datasets/mnist/",
              idx(
                  Checksum.Kind.SHA256_UNPACKED,
                  "ba891046e6505d7aadcbbe25680a0738ad16aec93bde7f9b65e87a2fc25776db",
                  "65a50cbbf4e906d70832878ad85ccda5333a97f0f4c3dd2ef09a8a9eef7101c5",
                  "0fa7898d509279e482958e8ce81c8e77db3f2f8254e26661ceb7762c4d494ce7",
                  "ff7bcfd416de33731a308c3f266cc351222c34898ecbeaf847f06e48f7ec33f2")),
          new PublicSet(
              "fashion-mnist",
              "70,000 pictures of clothes, laid out as MNIST",
              "Xiao, Rasul and Vollgraf (Zalando Research); MIT",
              "https://raw.githubusercontent.com/zalandoresearch/fashion-mnist/master/data/fashion/",
              idx(
                  Checksum.Kind.MD5,
                  "8d4fb7e6c68d591d4c3dfef9ec88bf0d",
                  "25c81989df183df01b3e8a0aad5dffbe",
                  "bef4ecab320f06d8554ea6380940ec79",
                  "bb300cfdad3c16e7a12a480ee83cd310")),
          quickDraw("quickdraw", "28x28 bitmaps", "numpy_bitmap", ".npy"),
          quickDraw("quickdraw-strokes", "strokes", "simplified", ".ndjson"),
          new PublicSet(
              "hippocampus",
              "MRI volumes with labels, in one tar archive",
              "Medical Segmentation Decathlon, task 4 (Simpson et al.); CC BY-SA 4.0",
              "https://msd-for-monai.s3-us-west-2.amazonaws.com/",
              List.of(
                  pinned(
                      "Task04_Hippocampus.tar",
                      Checksum.Kind.MD5,
                      "9d24dba78a72977dbd1d2e110310f31b"))));

  static PublicSet named(String name) {
    return ALL.stream()
        .filter(set -> set.name.equals(name))
        .findFirst()
        .orElseThrow(
            () ->
                new BadInputException(
                    "there is no data set '"
                        + name
                        + "'; these can be fetched: "
                        + ALL.stream().map(PublicSet::name).collect(Collectors.joining(", "))));
  }

  /** Where the checksums come from, for the user. */
  String checkedBy() {
    return parts.stream().allMatch(part -> part.checksum().isPresent())
        ? "built-in checksums"
        : "the server's own checksums";
  }

  private static List<Part> idx(Checksum.Kind kind, String... checksums) {
    return List.of(
        pinned("train-images-idx3-ubyte.gz", kind, checksums[0]),
        pinned("train-labels-idx1-ubyte.gz", kind, checksums[1]),
        pinned("t10k-images-idx3-ubyte.gz", kind, checksums[2]),
        pinned("t10k-labels-idx1-ubyte.gz", kind, checksums[3]));
  }

  private static Part pinned(String name, Checksum.Kind kind, String hex) {
    return new Part(name, Optional.of(new Checksum(kind, hex)));
  }

  private static PublicSet quickDraw(String name, String form, String folder, String extension) {
    return new PublicSet(
        name,
        "The encoder paper's ten Quick, Draw! classes, as " + form,
        "Google; CC BY 4.0",
        "https://storage.googleapis.com/quickdraw_dataset/full/" + folder + "/",
        DRAWINGS.stream().map(drawing -> new Part(drawing + extension, Optional.empty())).toList());
  }
}
