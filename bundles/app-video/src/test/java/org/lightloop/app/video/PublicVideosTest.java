package org.lightloop.app.video;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.lightloop.testkit.Prerequisites;

class PublicVideosTest {
  @Test
  void weizmannIsTheSameInBothFiles() {
    Path folder = Prerequisites.realData("weizmann");
    String[] settings = {"people.test=lyova,moshe,shahar", "actions=run,wave2", "stacks.side=32"};
    VideoTask numpy = Scenes.open(folder.resolve("original_masks.npz"), settings);
    VideoTask matlab = Scenes.open(folder.resolve("original_masks.mat"), settings);
    assertEquals(
        List.of(13, 6), List.of(numpy.train().videos().size(), numpy.test().videos().size()));
    assertEquals(
        numpy.train().videos().stream().map(Scenes::lit).toList(),
        matlab.train().videos().stream().map(Scenes::lit).toList());
  }

  @Test
  void kthHasSixteenPeopleToTrainOnAndNineToTest() {
    SplitFile split = SplitFile.find(Optional.empty(), List.of(Prerequisites.realData("kth")));
    assertEquals(
        List.of(16, 9, 599),
        List.of(split.train().size(), split.test().size(), split.frames().size()));
    assertEquals(List.of("person22", "person02"), split.test().subList(0, 2));
    IntPredicate jogging = split.framesOf("person01_jogging_d1_uncomp");
    assertEquals(List.of(true, true, false), Stream.of(0, 49, 50).map(jogging::test).toList());
  }

  @Test
  void aKthSubjectIsFoundStandingStillAndOnEachPass() {
    assertEquals(List.of(378), clips("handclapping").stream().map(List::size).toList());
    // The split file has four passes, in frames 1-50, 120-170, 250-300 and 362-415.
    List<List<Silhouette>> passes = clips("jogging");
    assertEquals(4, passes.size());
    for (List<Silhouette> pass : passes) {
      assertEquals(42, pass.size(), 10);
      assertEquals(95, pass.get(pass.size() / 2).height(), 10);
      assertTrue(Math.abs(pass.getFirst().column() - pass.getLast().column()) > 140);
    }
  }

  private static List<List<Silhouette>> clips(String action) {
    Path file = Prerequisites.realData("kth").resolve("person01_" + action + "_d1_uncomp.avi");
    return Silhouette.clips(new Footage(Scenes.FILES.read(file), false, action), 30, _ -> true);
  }
}
