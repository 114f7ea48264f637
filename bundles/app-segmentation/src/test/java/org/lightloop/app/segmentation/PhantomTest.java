package org.lightloop.app.segmentation;

import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.lightloop.api.BadInputException;
import org.lightloop.api.application.ApplicationContext;
import org.lightloop.api.application.TaskDescription;
import org.lightloop.api.settings.SettingTree;
import org.lightloop.api.tensor.Tensor;
import org.lightloop.testkit.plugin.ApplicationConformance;

class PhantomTest extends ApplicationConformance {
  PhantomTest() {
    super(Segmentation::new);
  }

  @Override
  protected List<String> settings() {
    return List.of("phantoms=5", "patch=8,8,8", "window=32,32,32");
  }

  @Override
  protected int[] outputShape(Tensor inputs, TaskDescription description) {
    return inputs.shape();
  }

  @Test
  void phantomsAreMarkedAsSimulated() {
    assertTrue(open().isSimulated());
  }

  @Test
  void aPathIsNeverIgnoredForThem() {
    var context = new ApplicationContext(List.of(Path.of("scans")), files(), 1);
    SegmentationSettings settings =
        SettingTree.parse("phantoms=5").bind(SegmentationSettings.class);
    assertThrows(BadInputException.class, () -> new Segmentation().open(settings, context));
  }

  @Test
  void noThresholdFindsTheOrgan() {
    float[] scan = new Phantom(1, false).read(files()).volume().stored().toFloats();
    float[] label = new Phantom(1, true).read(files()).volume().stored().toFloats();
    double best = 0;
    for (double threshold = -1; threshold < 2; threshold += 0.05) {
      double both = 0;
      double sizes = 0;
      for (int at = 0; at < scan.length; at++) {
        both += scan[at] > threshold ? label[at] : 0;
        sizes += label[at] + (scan[at] > threshold ? 1 : 0);
      }
      best = Math.max(best, 2 * both / sizes);
    }
    assertTrue(best > 0.3 && best < 0.7, "the best threshold's Dice is " + best);
  }
}
