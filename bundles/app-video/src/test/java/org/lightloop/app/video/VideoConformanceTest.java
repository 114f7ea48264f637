package org.lightloop.app.video;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.lightloop.api.data.DataArray;
import org.lightloop.api.data.DataFiles;
import org.lightloop.testkit.plugin.ApplicationConformance;

class VideoConformanceTest extends ApplicationConformance {
  @TempDir Path folder;

  VideoConformanceTest() {
    super(VideoClassification::new);
  }

  @BeforeEach
  void write() {
    for (String name : List.of("ann_kick", "ann_wave", "bob_kick")) {
      DataArray masks = Scenes.standing(name.endsWith("kick") ? 28 : 10, 6);
      Scenes.FILES.write(folder.resolve(name + ".npy"), Map.of("", masks));
    }
  }

  @Override
  protected List<String> settings() {
    return List.of("people.test=bob", "stacks.frames=2", "augment.shift=0.1", "training_share=0.8");
  }

  @Override
  protected DataFiles files() {
    return Scenes.FILES;
  }

  @Override
  protected List<Path> paths() {
    return List.of(folder);
  }
}
