package org.lightloop.api.host;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.lightloop.api.device.Size;

class ThumbnailTest {
  @Test
  void aSmallPictureKeepsItsPixelsAndLeavesOutWhatIsNotFinite() {
    double[] pixels = {-1, 0, 3, Double.NaN};
    Thumbnail picture = new Thumbnail(new Size(1, 4), at -> pixels[at]);
    assertArrayEquals(
        new byte[] {0, 64, -1, 0}, levels(picture.toJson(picture.low(), picture.high())));
  }

  @Test
  void aLargePictureKeepsItsShapeUpToItsRaggedEdge() {
    Map<String, Object> json =
        new Thumbnail(new Size(1081, 1921), at -> at % 1921 < 1100 ? 0 : 2).toJson(0, 2);
    assertEquals(List.of(99, 175), List.of(json.get("height"), json.get("width")));
    byte[] levels = levels(json);
    assertArrayEquals(
        new byte[] {0, -1, -1}, new byte[] {levels[99], levels[100], levels[99 * 175 - 1]});
  }

  private static byte[] levels(Map<String, Object> json) {
    return Base64.getDecoder().decode((String) json.get("levels"));
  }
}
