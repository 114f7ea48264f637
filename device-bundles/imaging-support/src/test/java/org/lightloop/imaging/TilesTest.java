package org.lightloop.imaging;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.lightloop.api.BadInputException;
import org.lightloop.api.device.CameraFrame;
import org.lightloop.api.device.DeviceException;
import org.lightloop.api.device.Size;
import org.lightloop.api.settings.SettingTree;

class TilesTest {
  private static Tiles tiles(int height, int width, String region, String... grid) {
    Area area = SettingTree.parse(region).bind(Region.class).on(new Size(height, width));
    return new Tiles(area, 12, SettingTree.parse(grid).bind(Grid.class));
  }

  @Test
  void passesCountsUnchangedOrFlipped() {
    short[] counts = {0, 1, 2, 4093, 4094, 4095};
    assertArrayEquals(counts, tiles(2, 3, "x=0").frame(counts, 1).counts());
    assertArrayEquals(counts, tiles(2, 3, "x=0", "fill=0.1").frame(counts, 1).counts());
    assertArrayEquals(
        new short[] {2, 1, 0, 4095, 4094, 4093},
        tiles(2, 3, "flip_x=true").frame(counts, 1).counts());
    assertArrayEquals(
        new short[] {4093, 4094, 4095, 0, 1, 2},
        tiles(2, 3, "flip_y=true").frame(counts, 1).counts());
  }

  @Test
  void averagesTilesOfUnequalSizesAndKeepsTheFraction() {
    short[] counts = {10, 11, 12, 100, 101};
    CameraFrame frame = tiles(1, 5, "x=0", "columns=2", "bits=16").frame(counts, 1);
    assertEquals(16, frame.bitDepth());
    assertArrayEquals(new short[] {11 * 16, 1608}, frame.counts());
  }

  @Test
  void readsOnlyTheMiddleOfEachTile() {
    short[] counts = {900, 10, 20, 900, 900, 30, 50, 900};
    assertArrayEquals(
        new short[] {15, 40},
        tiles(1, 8, "x=0", "columns=2", "fill=0.5").frame(counts, 1).counts());
  }

  @Test
  void aMeanIsSaturatedByASpotButNotByAHotPixel() {
    Tiles tiles = tiles(10, 10, "x=0");
    short[] counts = new short[100];
    counts[0] = 4095;
    assertArrayEquals(new short[] {41}, tiles.frame(counts, 10).counts());
    Arrays.fill(counts, 0, 3, (short) 4095);
    assertArrayEquals(new short[] {4095}, tiles.frame(counts, 10).counts());
  }

  @Test
  void refusesCountsAboveTheDepthAndGeometryThatDoesNotFit() {
    assertThrows(DeviceException.class, () -> tiles(1, 1, "x=0").frame(new short[] {4096}, 1));
    assertThrows(BadInputException.class, () -> tiles(4, 4, "x=4"));
    assertThrows(BadInputException.class, () -> tiles(4, 4, "height=5"));
    assertThrows(BadInputException.class, () -> tiles(4, 4, "x=1", "columns=4"));
    assertThrows(BadInputException.class, () -> tiles(4, 4, "x=0", "bits=8"));
  }
}
