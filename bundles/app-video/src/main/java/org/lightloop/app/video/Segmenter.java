package org.lightloop.app.video;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.lightloop.api.device.BitFrame;
import org.lightloop.api.device.Size;

/**
 * Finds a subject before a plain background, one frame at a time, so that one who stands still is
 * found too. The background of a row is its median.
 */
final class Segmenter {
  /** A patch is part of the subject if it has this share of the largest patch's pixels. */
  private static final double LEAST_PART = 0.05;

  /** A largest patch of less than this share of the frame is noise. */
  private static final double LEAST_SUBJECT = 0.005;

  private final Size size;
  private final int level;
  private final int[] differences;
  private final boolean[] unvisited;
  private final int[] patches;
  private final int[] histogram = new int[256];

  Segmenter(Size size, int level) {
    this.size = size;
    this.level = level;
    differences = new int[size.pixels()];
    unvisited = new boolean[size.pixels()];
    patches = new int[size.pixels()];
  }

  BitFrame mask(int[] grey) {
    int width = size.width();
    for (int row = 0; row < grey.length; row += width) {
      int background = median(grey, row, row + width);
      for (int pixel = row; pixel < row + width; pixel++) {
        differences[pixel] = Math.abs(grey[pixel] - background);
      }
    }
    // The outermost pixels stay off, so every patch has neighbours on all sides.
    for (int row = width; row < grey.length - width; row += width) {
      for (int pixel = row + 1; pixel < row + width - 1; pixel++) {
        unvisited[pixel] =
            across(pixel - width) + across(pixel) + across(pixel + width) > 9 * level;
      }
    }
    return largePatches();
  }

  private int across(int pixel) {
    return differences[pixel - 1] + differences[pixel] + differences[pixel + 1];
  }

  private int median(int[] grey, int from, int to) {
    Arrays.fill(histogram, 0);
    for (int pixel = from; pixel < to; pixel++) {
      histogram[grey[pixel]]++;
    }
    int median = 0;
    for (int below = histogram[0]; 2 * below <= to - from; below += histogram[median]) {
      median++;
    }
    return median;
  }

  private BitFrame largePatches() {
    List<Integer> bounds = new ArrayList<>(List.of(0));
    int largest = 0;
    for (int pixel = 0; pixel < unvisited.length; pixel++) {
      if (unvisited[pixel]) {
        int from = bounds.getLast();
        bounds.add(flood(pixel, from));
        largest = Math.max(largest, bounds.getLast() - from);
      }
    }
    BitFrame mask = BitFrame.dark(size);
    for (int i = 1; i < bounds.size() && largest >= LEAST_SUBJECT * size.pixels(); i++) {
      if (bounds.get(i) - bounds.get(i - 1) >= LEAST_PART * largest) {
        Arrays.stream(patches, bounds.get(i - 1), bounds.get(i)).forEach(mask::turnOn);
      }
    }
    return mask;
  }

  /** Lists the patch around {@code seed} in {@code patches}, and returns where the list ends. */
  private int flood(int seed, int from) {
    int[] neighbours = {-1, 1, -size.width(), size.width()};
    int end = from;
    unvisited[seed] = false;
    patches[end++] = seed;
    for (int next = from; next < end; next++) {
      for (int offset : neighbours) {
        int pixel = patches[next] + offset;
        if (unvisited[pixel]) {
          unvisited[pixel] = false;
          patches[end++] = pixel;
        }
      }
    }
    return end;
  }
}
