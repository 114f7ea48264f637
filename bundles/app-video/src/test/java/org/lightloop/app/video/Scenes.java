package org.lightloop.app.video;

import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.function.Executable;
import org.lightloop.api.BadInputException;
import org.lightloop.api.application.ApplicationContext;
import org.lightloop.api.application.Task;
import org.lightloop.api.application.TaskDescription;
import org.lightloop.api.data.DataArray;
import org.lightloop.api.data.DataFiles;
import org.lightloop.api.settings.SettingTree;
import org.lightloop.formats.InstalledFormats;

/** Small videos of a post with an arm, and the application opened on files. */
final class Scenes {
  static final DataFiles FILES = new InstalledFormats();
  static final int HEIGHT = 40;
  static final int WIDTH = 60;

  private Scenes() {}

  /** The post stands at {@code columns[frame]}, or is absent if that is negative. */
  static DataArray masks(int armRow, int... columns) {
    float[] values = new float[columns.length * HEIGHT * WIDTH];
    for (int i = 0; i < values.length; i++) {
      int frame = i / (HEIGHT * WIDTH);
      int y = i / WIDTH % HEIGHT;
      int x = i % WIDTH - columns[frame];
      boolean post = y >= 8 && y < 32 && x >= 0 && x < 6;
      boolean arm = y >= armRow && y < armRow + 3 && x >= 0 && x < 7 + 3 * (frame % 3);
      values[i] = columns[frame] >= 0 && (post || arm) ? 1 : 0;
    }
    return DataArray.of(values, columns.length, HEIGHT, WIDTH);
  }

  static DataArray standing(int armRow, int frames) {
    return masks(armRow, IntStream.range(0, frames).map(_ -> 20).toArray());
  }

  static VideoSettings settings(String... assignments) {
    return SettingTree.parse(assignments).bind(VideoSettings.class);
  }

  static ApplicationContext context(Path path) {
    return new ApplicationContext(List.of(path), FILES, 1);
  }

  static VideoTask open(Path path, String... assignments) {
    return (VideoTask) new VideoClassification().open(settings(assignments), context(path));
  }

  /** The videos in a file, as {@code predict} reads them. */
  static List<Video> read(Path path, String... assignments) {
    VideoSettings settings = settings(assignments);
    TaskDescription trained = new TaskDescription(settings.stacks().shape(), List.of("a", "b"));
    Task task = new VideoClassification().openCases(settings, context(path), trained, false);
    return ((VideoTask) task).test().videos();
  }

  /** The lit pixels of each stack's first plane. */
  static List<BitSet> lit(Video video) {
    return video.stacks().stream()
        .map(stack -> BitSet.valueOf(stack.planes().getFirst().words()))
        .toList();
  }

  static void assertRefused(String message, Executable action) {
    String said = assertThrows(BadInputException.class, action).getMessage();
    assertTrue(said.contains(message), said);
  }
}
