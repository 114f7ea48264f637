package org.lightloop.model.spiking;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.lightloop.api.BadInputException;
import org.lightloop.api.data.Floats;
import org.lightloop.api.model.CorrectedTwin;
import org.lightloop.api.model.CorrectionOptions;
import org.lightloop.api.model.ModelContext;
import org.lightloop.api.model.Network;
import org.lightloop.api.settings.SettingTree;
import org.lightloop.api.tensor.Parameter;
import org.lightloop.api.tensor.RunState;
import org.lightloop.api.tensor.Tape;
import org.lightloop.api.tensor.Tensor;
import org.lightloop.testkit.GradientCheck;

class RecurrentNetworkTest {
  private final GradientCheck check = new GradientCheck();
  private final DrnnModel.Settings settings =
      SettingTree.parse("window=16", "distance=1.2cm", "readout=4").bind(DrnnModel.Settings.class);
  private final Network network = build(List.of(3, 16, 16));
  private final Parameter blocks = check.uniform("blocks", 0, 1, 2, 3, 16, 16);

  @AfterEach
  void free() {
    check.close();
  }

  @Test
  void everyFramePassesTheSameMaskBesideTheLastSpikes() {
    List<String> passed = new ArrayList<>();
    List<float[]> shown = new ArrayList<>();
    List<float[]> fired = new ArrayList<>();
    try (Tape tape = check.tape()) {
      network.forward(
          tape.use(blocks),
          (stage, pattern) -> {
            assertEquals(network.stages().getFirst().parameters(), stage.parameters());
            Tensor spikes = stage.twin(pattern);
            passed.add(stage.name());
            shown.add(pattern.sample(1).toArray());
            fired.add(spikes.sample(1).toArray());
            return spikes;
          });
    }
    assertEquals(List.of("layer1", "layer1-frame2", "layer1-frame3"), passed);
    Floats lastFrame = blocks.floats().part(5, 6);
    for (int i = 0; i < 256; i++) {
      float frame = lastFrame.get(i) > 0.5 ? 1 : 0;
      assertEquals((i / 16 + i) % 2 == 1 ? frame : fired.get(1)[i], shown.get(2)[i]);
    }
  }

  @Test
  void theGradientReachesTheFirstFrameThroughTheMemory() {
    Parameter first = check.uniform("first spikes", 0, 1, 2, 16, 16);
    check.assertLayer(
        tape ->
            network.forward(
                tape.use(blocks),
                (stage, pattern) -> stage.name().equals("layer1") ? tape.use(first) : pattern),
        0.1,
        1e-3,
        first);
  }

  @Test
  void theSharedMaskIsCompensatedOnce() {
    RunState twins = check.state().scope("twin");
    List<CorrectedTwin> corrected =
        network.stages().stream()
            .map(stage -> stage.correctedTwin(new CorrectionOptions(true, List.of(), 0, 1), twins))
            .map(Optional::orElseThrow)
            .toList();
    twins.array("prior/phase", 16, 16).floats().fill(_ -> 0.25);
    corrected.forEach(CorrectedTwin::compensate);
    assertEquals(-0.25, network.parameters().getFirst().floats().get(7), 1e-6);
  }

  @Test
  void singlePicturesAreRefused() {
    assertThrows(BadInputException.class, () -> build(List.of(16, 16)));
  }

  private Network build(List<Integer> shape) {
    return new DrnnModel().build(settings, new ModelContext(shape, 3, 1, check.state(), Map.of()));
  }
}
