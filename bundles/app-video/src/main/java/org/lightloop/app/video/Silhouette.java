package org.lightloop.app.video;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;
import org.lightloop.api.device.BitFrame;

/** The subject in one frame, with its centroid and height in pixels. */
record Silhouette(BitFrame mask, int area, double row, double column, int height) {
  /** A frame with less than this share of the subject's usual area counts as empty. */
  private static final double LEAST_AREA = 0.25;

  static Silhouette of(BitFrame mask) {
    BitSet pixels = BitSet.valueOf(mask.words());
    int width = mask.size().width();
    long rows = 0;
    long columns = 0;
    for (int pixel = pixels.nextSetBit(0); pixel >= 0; pixel = pixels.nextSetBit(pixel + 1)) {
      rows += pixel / width;
      columns += pixel % width;
    }
    int area = pixels.cardinality();
    int height = (pixels.length() - 1) / width - pixels.nextSetBit(0) / width + 1;
    return new Silhouette(mask, area, rows / (double) area, columns / (double) area, height);
  }

  /** The runs of frames that are {@code wanted} and show the subject. */
  static List<List<Silhouette>> clips(Footage footage, int level, IntPredicate wanted) {
    Segmenter segmenter = new Segmenter(footage.size(), level);
    int[] grey = new int[footage.size().pixels()];
    List<Silhouette> all = new ArrayList<>();
    for (int frame = 0; frame < footage.frames(); frame++) {
      footage.read(frame, grey);
      all.add(
          of(
              footage.isBinary()
                  ? Stack.plane(footage.size(), at -> grey[at] > 0)
                  : segmenter.mask(grey)));
    }
    int[] areas = all.stream().mapToInt(Silhouette::area).filter(n -> n > 0).sorted().toArray();
    double least = areas.length == 0 ? 1 : LEAST_AREA * areas[areas.length / 2];
    List<List<Silhouette>> clips = new ArrayList<>();
    for (int frame = 0, first = 0; frame <= all.size(); frame++) {
      if (frame == all.size() || all.get(frame).area() < least || !wanted.test(frame)) {
        if (frame > first) {
          clips.add(all.subList(first, frame));
        }
        first = frame + 1;
      }
    }
    return clips;
  }
}
