package org.lightloop.testkit.plugin;

import java.util.List;
import org.lightloop.api.Seeds;
import org.lightloop.api.device.DeviceNeed;
import org.lightloop.api.device.Devices;
import org.lightloop.api.model.LightReading;
import org.lightloop.api.model.Network;
import org.lightloop.api.model.Rig;
import org.lightloop.api.model.Route;
import org.lightloop.api.model.Stage;
import org.lightloop.api.tensor.Parameter;
import org.lightloop.api.tensor.RunState;
import org.lightloop.api.tensor.Tape;
import org.lightloop.api.tensor.Tensor;

/**
 * Two stages in a row, each of which multiplies four values by four gains. It should give its input
 * back, and does so on its twin. Its bench passes less light than the twin expects.
 */
final class ToyNetwork implements Network {
  static final int WIDTH = 4;
  private static final float TRANSMISSION = 0.8f;

  private final List<Stage> stages;

  ToyNetwork(RunState state) {
    stages = List.of(Gains.in(state, "first"), Gains.in(state, "second"));
  }

  @Override
  public List<Stage> stages() {
    return stages;
  }

  @Override
  public List<Parameter> parameters() {
    return stages.stream().flatMap(stage -> stage.parameters().stream()).toList();
  }

  @Override
  public Tensor forward(Tensor input, Route route) {
    return route.through(stages.getLast(), route.through(stages.getFirst(), input));
  }

  /** What the bench gives for one of this network's stages. */
  static Tensor measure(Stage stage, Tensor input) {
    Tensor output = input.tape().empty(input.shape());
    ((Gains) stage).multiply(input, TRANSMISSION, output);
    return output;
  }

  static Tensor inputs(int[] cases, Tape tape) {
    Tensor inputs = tape.empty(cases.length, WIDTH);
    inputs.floats().fill(at -> input(cases, at));
    return inputs;
  }

  /** The mean squared difference from the inputs. */
  static double loss(int[] cases, Tensor output) {
    int length = output.floats().length();
    double loss = 0;
    for (int at = 0; at < length; at++) {
      double error = output.floats().get(at) - input(cases, at);
      loss += error * error / length;
      if (output.needsGradient()) {
        output.gradient().add(at, (float) (2 * error / length));
      }
    }
    return loss;
  }

  private static float input(int[] cases, int at) {
    return Seeds.stream(cases[at / WIDTH], "toy case", at % WIDTH).nextFloat();
  }

  private record Gains(String name, Parameter gains) implements Stage, Rig {
    static Gains in(RunState state, String name) {
      return new Gains(name, state.parameter(name, new int[] {WIDTH}, each -> each.fill(_ -> 1)));
    }

    @Override
    public List<Parameter> parameters() {
      return List.of(gains);
    }

    @Override
    public Tensor twin(Tensor input) {
      Tensor factors = input.tape().use(gains);
      Tensor output = input.tape().result(input.shape(), input, factors);
      multiply(input, 1, output);
      input.tape().onBackward(output, () -> carryBack(input, factors, output));
      return output;
    }

    private static void carryBack(Tensor input, Tensor factors, Tensor output) {
      for (int at = 0; at < output.floats().length(); at++) {
        float slope = output.gradient().get(at);
        if (input.needsGradient()) {
          input.gradient().add(at, slope * factors.floats().get(at % WIDTH));
        }
        if (factors.needsGradient()) {
          factors.gradient().add(at % WIDTH, slope * input.floats().get(at));
        }
      }
    }

    void multiply(Tensor input, float light, Tensor output) {
      output.floats().fill(at -> light * input.floats().get(at) * gains.floats().get(at % WIDTH));
    }

    @Override
    public Rig rig() {
      return this;
    }

    @Override
    public int[] outputShape(int[] inputShape) {
      return inputShape;
    }

    @Override
    public void measure(Devices devices, double lightGain, Tensor input, Tensor output) {
      multiply(input, TRANSMISSION, output);
    }

    @Override
    public List<DeviceNeed> needs() {
      return List.of();
    }

    @Override
    public int referenceExposures() {
      return 0;
    }

    @Override
    public LightReading readLight(Devices devices) {
      return new LightReading(1, LightReading.Condition.GOOD);
    }
  }
}
