package org.lightloop.app.angle;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.lightloop.api.application.ApplicationContext;
import org.lightloop.api.application.Batch;
import org.lightloop.api.application.Split;
import org.lightloop.api.application.Task;
import org.lightloop.api.data.DataArray;
import org.lightloop.api.data.DataFiles;
import org.lightloop.api.settings.SettingTree;
import org.lightloop.api.tensor.Tape;
import org.lightloop.api.tensor.Tensor;
import org.lightloop.formats.InstalledFormats;
import org.lightloop.testkit.GradientCheck;

class AngleRegressionTest {
  @Test
  void onlyTheOutputOfACasesOwnClassCounts(@TempDir Path folder) {
    DataFiles files = new InstalledFormats();
    Path file = folder.resolve("a.npz");
    files.write(file, Map.of("x", DataArray.of(new float[] {1, 2, 3, 5, 8, 13, 21, 34}, 4, 2)));
    var settings =
        SettingTree.parse("per_class=true", "cases.train.sweep=2", "cases.test.rows=1::2")
            .bind(AngleRegression.Settings.class);
    Task task =
        new AngleRegression().open(settings, new ApplicationContext(List.of(file), files, 1));
    Batch batch = new Batch(Split.TEST, new int[] {0, 1});
    try (GradientCheck check = new GradientCheck();
        Tape tape = check.tape()) {
      Tensor output = tape.empty(2, 2);
      output.floats().copyFrom(new float[] {0, 9, 9, -1});
      assertEquals(22.5 / 45, task.loss(batch, null, output), 1e-6);
      assertEquals(
          Map.of("mean_error_degrees", 22.5, "largest_error_degrees", 44.0),
          task.score(batch, task.summarise(batch, output)).metrics());
    }
  }
}
