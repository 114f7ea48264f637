package org.lightloop.model.spiking;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.lightloop.api.BadInputException;
import org.lightloop.api.data.Floats;
import org.lightloop.api.model.ModelContext;
import org.lightloop.api.settings.SettingTree;
import org.lightloop.api.tensor.Parameter;
import org.lightloop.api.tensor.Tape;
import org.lightloop.api.tensor.Tensor;
import org.lightloop.testkit.GradientCheck;

class ExpertsTest {
  private final GradientCheck check = new GradientCheck();

  @AfterEach
  void free() {
    check.close();
  }

  @ParameterizedTest
  @CsvSource({
    "HADAMARD,2,1,1",
    "HADAMARD,3,3,2",
    "HADAMARD,6,7,4",
    "HADAMARD,10,15,8",
    "HADAMARD,33,63,32",
    "ONE_VS_REST,10,10,2",
    "ONE_VS_ONE,3,3,1",
    "ONE_VS_ONE,6,15,1"
  })
  void wordsAreFarApartAndEveryExpertHasTwoSides(
      Codebook.Kind kind, int classes, int experts, int distance) {
    Codebook code = Codebook.of(kind, classes);
    assertEquals(experts, code.experts());
    for (int pair = 0; pair < classes * classes; pair++) {
      int one = pair / classes;
      int other = pair % classes;
      long opposed =
          IntStream.range(0, experts)
              .filter(e -> code.sign(one, e) * code.sign(other, e) < 0)
              .count();
      assertEquals(one == other ? 0 : distance, opposed);
    }
    for (int expert : IntStream.range(0, experts).toArray()) {
      var signs = IntStream.range(0, classes).map(c -> code.sign(c, expert)).summaryStatistics();
      assertEquals(List.of(-1, 1), List.of(signs.getMin(), signs.getMax()));
    }
  }

  @Test
  void threeConfidentWrongExpertsOfFifteenAreOutvoted() {
    Codebook code = Codebook.of(Codebook.Kind.HADAMARD, 10);
    Parameter shares = check.uniform("shares", 0, 1, 10, 30);
    // The wrong experts light a whole region; the right ones lead by a pixel.
    shares
        .floats()
        .fill(
            i -> {
              int expert = i % 30 / 2;
              boolean wanted = (i % 2 == 1) == (code.sign(i / 30, expert) > 0);
              return expert < 3 ? (wanted ? 0 : 1) : (wanted ? 0.01 : 0);
            });
    try (Tape tape = check.tape()) {
      Tensor agreement = new HammingDecoder(code).agreement(tape.use(shares));
      for (int label = 0; label < 10; label++) {
        float[] row = agreement.sample(label).toArray();
        assertEquals(12 / 15.0, row[label], 0.01);
        assertEquals(1, IntStream.range(0, 10).filter(c -> row[c] > 11.5 / 15).count());
      }
    }
  }

  @Test
  void theSurerExpertsPartWordsAtTheSameDistance() {
    Parameter shares = check.uniform("shares", 0, 1, 1, 6);
    shares.floats().copyFrom(new float[] {0, 0.2f, 0, 0.7f, 0.9f, 0});
    try (Tape tape = check.tape()) {
      float[] row =
          new HammingDecoder(Codebook.of(Codebook.Kind.ONE_VS_REST, 3))
              .agreement(tape.use(shares))
              .floats()
              .toArray();
      assertTrue(row[1] > row[0] && row[0] > row[2] + 0.5, Arrays.toString(row));
    }
  }

  @ParameterizedTest
  @EnumSource(Codebook.Kind.class)
  void theDecoderHasTheGradientOfItsSoftBits(Codebook.Kind kind) {
    HammingDecoder decoder = new HammingDecoder(Codebook.of(kind, 5));
    Parameter shares = check.uniform("shares", 0, 1, 2, 2 * kind.experts(5));
    check.assertLayer(tape -> decoder.agreement(tape.use(shares)), 0.01, 2e-3, shares);
  }

  @ParameterizedTest
  @CsvSource({"1,32", "3,96", "7,50", "15,97"})
  void eachExpertSeesOneCopyAndHasItsRegionsInIt(int experts, int window) {
    Tiles tiles = new Tiles(experts, window);
    Parameter picture = check.uniform("picture", 0.1, 1, 1, tiles.side(), tiles.side());
    DetectorRegions one = new DetectorRegions(2, tiles.side(), 0.3);
    try (Tape tape = check.tape()) {
      Tensor shown = tiles.replicate(tape.use(picture));
      long lit = IntStream.range(0, window * window).filter(i -> shown.floats().get(i) > 0).count();
      assertEquals(experts * tiles.side() * tiles.side(), lit);
      Floats alone = one.read(tape.use(picture)).floats();
      Floats together = one.inEachOf(tiles).read(shown).floats();
      for (int expert = 0; expert < experts; expert++) {
        assertArrayEquals(alone.toArray(), together.part(expert, experts).toArray());
      }
    }
  }

  @Test
  void expertsThatDoNotFitAreRefused() {
    S4nnModel.Settings settings =
        SettingTree.parse("codebook=one-vs-one").bind(S4nnModel.Settings.class);
    ModelContext context = new ModelContext(List.of(8, 8), 4096, 1, check.state(), Map.of());
    String message =
        assertThrows(BadInputException.class, () -> new S4nnModel().build(settings, context))
            .getMessage();
    assertTrue(message.contains("widen model.window"), message);
  }
}
