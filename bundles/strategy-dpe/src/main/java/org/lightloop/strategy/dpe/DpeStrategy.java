package org.lightloop.strategy.dpe;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.lightloop.api.BadInputException;
import org.lightloop.api.model.BlockLayer;
import org.lightloop.api.model.BlockUnit;
import org.lightloop.api.model.Network;
import org.lightloop.api.model.ResponseTable;
import org.lightloop.api.model.Stage;
import org.lightloop.api.strategy.Phase;
import org.lightloop.api.strategy.Strategy;
import org.lightloop.api.strategy.StrategyContext;
import org.lightloop.api.tensor.RunState;
import org.lightloop.compute.training.Descent;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/**
 * The strategy {@code dpe}: fit an emulator to the unit's measured responses, and train through it
 * with quantisation and noise.
 */
@Component
public final class DpeStrategy implements Strategy<DpeSettings> {
  private final ModeSwitch modeSwitch;

  @Activate
  public DpeStrategy(@Reference ModeSwitch modeSwitch) {
    this.modeSwitch = modeSwitch;
  }

  @Override
  public String name() {
    return "dpe";
  }

  @Override
  public Class<DpeSettings> settingsType() {
    return DpeSettings.class;
  }

  @Override
  public List<Phase> plan(DpeSettings settings, StrategyContext context) {
    RunState state = context.state();
    state.requireFormat(1);
    Network network = context.network();
    Map<String, Emulation> byRig = new LinkedHashMap<>();
    for (Stage stage : network.stages()) {
      BlockUnit unit = blocksOf(stage).unit();
      byRig.computeIfAbsent(
          stage.rig().name(),
          rig ->
              new Emulation(rig, unit, settings, state.scope("emulator/" + rig), context.seed()));
    }
    List<Phase> phases = new ArrayList<>();
    byRig.values().forEach(emulation -> phases.addAll(emulation.phases()));
    Supplier<Mode> mode = modeSwitch.follow(settings.mode(), state.scope("mode"));
    Descent descent =
        new Descent(network, network.parameters(), settings.training(), state.scope("adam"));
    phases.add(
        descent.phase(
            "training through the emulator",
            0,
            step -> {
              boolean lookup = mode.get() == Mode.LOOKUP;
              step.log("in lookup mode", lookup ? 1 : 0);
              descent.step(
                  step,
                  (stage, input) -> {
                    BlockLayer layer = blocksOf(stage);
                    ResponseTable emulated =
                        Objects.requireNonNull(byRig.get(stage.rig().name())).table();
                    return lookup
                        ? layer.compute(input, layer.unit().measured().withSlopesOf(emulated), 0)
                        : layer.compute(input, emulated, settings.noise());
                  });
            }));
    return phases;
  }

  private static BlockLayer blocksOf(Stage stage) {
    return stage
        .blocks()
        .orElseThrow(
            () ->
                new BadInputException(
                    "dpe emulates a unit of small blocks whose joint settings can be measured, and the stage '%s' is not made of such blocks; use pat or layer-by-layer"
                        .formatted(stage.name())));
  }
}
