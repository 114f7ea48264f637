package org.lightloop.app.segmentation;

import java.util.List;
import org.lightloop.api.BadInputException;
import org.lightloop.api.settings.Length;
import org.lightloop.api.settings.Setting;

/** Sizes run from foot to head, back to front and left to right, however a file is stored. */
public record SegmentationSettings(
    @Setting(
            doc = "What the network trains on: two sides for axial slices, three for a block.",
            byDefault = "32, 64, 64",
            min = 1,
            max = 1024)
        List<Integer> patch,
    @Setting(
            doc = "The sliding window of prediction; empty for the patch's size.",
            byDefault = "",
            min = 1,
            max = 1024)
        List<Integer> window,
    @Setting(
            doc = "The least share by which neighbouring windows overlap.",
            byDefault = "0.25",
            min = 0,
            max = 0.9)
        double overlap,
    @Setting(
            doc = "Resamples every scan to these three sides.",
            byDefault = "",
            min = 1,
            max = 1024)
        List<Integer> resize,
    @Setting(doc = "Resamples every scan to these three voxel sizes.", byDefault = "", min = 1e-6)
        List<Length> spacing,
    @Setting(
            doc = "The Hounsfield units that become 0 and 1; empty standardises each scan.",
            byDefault = "")
        List<Double> ctWindow,
    @Setting(
            doc =
                "The label's axes along the scan's i, j and k, such as 'i, j, -k', if its affine is"
                    + " wrong.",
            byDefault = "")
        List<String> labelAxes,
    @Setting(
            doc = "How many simulated scans to generate in place of data.path.",
            byDefault = "0",
            min = 0,
            max = 1000)
        int phantoms,
    @Setting(doc = "The share of patients for testing.", byDefault = "0.2", min = 0.01, max = 0.9)
        double test,
    @Setting(doc = "The share of patients for validation.", byDefault = "0.1", min = 0, max = 0.5)
        double validation,
    @Setting(
            doc =
                "The samples between validations, which select the best parameters; 0 keeps the"
                    + " last.",
            byDefault = "1000",
            min = 0)
        long selectEvery,
    @Setting(
            doc = "The share of training patches that are centred on the foreground.",
            byDefault = "0.5",
            min = 0,
            max = 1)
        double foreground,
    @Setting(
            doc = "The Tversky weight of false positives; false negatives have the rest.",
            byDefault = "0.3",
            min = 0,
            max = 1)
        double alpha,
    @Setting(doc = "Random changes to training patches.") Augmentation augment) {

  /** The paper's changes: an affine map, a smooth distortion and a vertical flip. */
  public record Augmentation(
      @Setting(
              doc = "The largest rotation about each axis, in degrees.",
              byDefault = "10",
              min = 0,
              max = 180)
          double rotation,
      @Setting(
              doc = "The largest change of size, as a share.",
              byDefault = "0.1",
              min = 0,
              max = 0.5)
          double zoom,
      @Setting(
              doc = "The largest elastic or grid distortion, in voxels.",
              byDefault = "1.5",
              min = 0,
              max = 100)
          double distortion,
      @Setting(
              doc = "The share of patches flipped from back to front.",
              byDefault = "0.5",
              min = 0,
              max = 1)
          double flip) {}

  public SegmentationSettings {
    require(patch.size() == 2 || patch.size() == 3, "patch needs two or three sides");
    require(
        window.isEmpty() || window.size() == patch.size(),
        "window needs as many sides as the patch");
    require(resize.isEmpty() || resize.size() == 3, "resize needs three sides");
    require(
        spacing.isEmpty() || (spacing.size() == 3 && resize.isEmpty()),
        "spacing needs three lengths, and no resize beside it");
    require(
        ctWindow.isEmpty() || (ctWindow.size() == 2 && ctWindow.get(0) < ctWindow.get(1)),
        "ct_window needs a lower and an upper value");
    require(
        labelAxes.isEmpty()
            || labelAxes.stream()
                .map(axis -> axis.replaceFirst("^-", ""))
                .sorted()
                .toList()
                .equals(List.of("i", "j", "k")),
        "label_axes needs each of i, j and k once, with or without a minus");
    require(test + validation < 1, "test and validation leave no patient for training");
  }

  private static void require(boolean holds, String rule) {
    if (!holds) {
      throw new BadInputException("application." + rule);
    }
  }

  boolean isSlices() {
    return patch.size() == 2;
  }
}
