package org.lightloop.app.reconstruction;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.lightloop.api.BadInputException;
import org.lightloop.api.application.ApplicationContext;
import org.lightloop.api.application.Batch;
import org.lightloop.api.application.Split;
import org.lightloop.api.application.Task;
import org.lightloop.api.data.DataArray;
import org.lightloop.api.data.DataFiles;
import org.lightloop.api.settings.SettingTree;
import org.lightloop.formats.InstalledFormats;

class ReconstructionTest {
  private static final float[] PICTURE = {0, 0.5f, 1, 1, 0.25f, 0};

  private final DataFiles files = new InstalledFormats();
  private final Reconstruction.Settings settings =
      SettingTree.EMPTY.bind(Reconstruction.Settings.class);
  @TempDir Path folder;

  @Test
  void scoresAgainstThePicturesAndPredictsInTheirShape() {
    DataArray image = DataArray.of(PICTURE, 1, 2, 3);
    Task task =
        new Reconstruction()
            .open(
                settings,
                saved(
                    Map.of(
                        "train_latents",
                        latent(1),
                        "train_images",
                        image,
                        "test_latents",
                        latent(2),
                        "test_images",
                        image)));
    Batch first = new Batch(Split.TEST, new int[] {0});
    assertEquals(Map.of("ssim", 1.0, "rmse", 0.0), task.score(first, List.of(PICTURE)).metrics());
    assertEquals(0, task.score(first, List.of(new float[6])).metrics().get("ssim"), 0.01);

    Task other =
        new Reconstruction()
            .openCases(settings, saved(Map.of("latents", latent(3))), task.description(), false);
    other.writePredictions(List.of(PICTURE), folder.resolve("out.npy"));
    assertEquals(image, files.read(folder.resolve("out.npy")));
  }

  @Test
  void namesAFileThatHasNoPictures() {
    ApplicationContext context =
        saved(Map.of("train_latents", latent(1), "test_latents", latent(2)));
    String message =
        assertThrows(BadInputException.class, () -> new Reconstruction().open(settings, context))
            .getMessage();
    assertTrue(message.contains("a.npz: found no images"), message);
  }

  private static DataArray latent(float value) {
    return DataArray.of(new float[] {value, 0}, 1, 2);
  }

  private ApplicationContext saved(Map<String, DataArray> arrays) {
    files.write(folder.resolve("a.npz"), arrays);
    return new ApplicationContext(List.of(folder.resolve("a.npz")), files, 1);
  }
}
