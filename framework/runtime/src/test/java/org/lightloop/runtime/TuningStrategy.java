package org.lightloop.runtime;

import java.util.List;
import org.lightloop.api.model.Network;
import org.lightloop.api.settings.NoSettings;
import org.lightloop.api.strategy.Phase;
import org.lightloop.api.strategy.Strategy;
import org.lightloop.api.strategy.StrategyContext;
import org.lightloop.api.tensor.Recording;
import org.lightloop.api.tensor.Tensor;
import org.lightloop.compute.training.Descent;
import org.lightloop.compute.training.Schedule;
import org.lightloop.compute.training.TrainingSettings;

/** Records 40 samples, then trains on measured values. With no samples it has no phases. */
record TuningStrategy(String name, long samples) implements Strategy<NoSettings> {
  @Override
  public Class<NoSettings> settingsType() {
    return NoSettings.class;
  }

  @Override
  public List<Phase> plan(NoSettings settings, StrategyContext context) {
    Network network = context.network();
    if (samples == 0) {
      return List.of();
    }
    Descent descent =
        new Descent(
            network,
            network.parameters(),
            new TrainingSettings(samples, 4, 0.1, Schedule.COSINE, 0),
            context.state());
    Phase record =
        new Phase(
            "record",
            40,
            4,
            Phase.Order.IN_TURN,
            1,
            step -> {
              Recording rows = context.state().recording("rows");
              // Appends before it measures, so that saving half a step would show.
              rows.append(new byte[] {(byte) rows.size()});
              network.forward(step.inputs(step.tape(List.of())), step::measure);
            });
    return List.of(
        record,
        descent.phase(
            "tune",
            1,
            step ->
                descent.step(
                    step,
                    (stage, input) -> {
                      Recording rows = context.state().recording("rows");
                      Tensor output = stage.twin(input);
                      output.floats().copyFrom(step.measure(stage, input).floats());
                      output.floats().add(0, 1e-4f * rows.row(rows.size() - 1)[0]);
                      return output;
                    })));
  }
}
