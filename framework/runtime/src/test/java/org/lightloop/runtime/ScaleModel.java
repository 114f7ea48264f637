package org.lightloop.runtime;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.lightloop.api.device.DeviceNeed;
import org.lightloop.api.device.Devices;
import org.lightloop.api.device.PowerMeter;
import org.lightloop.api.model.LightReading;
import org.lightloop.api.model.Model;
import org.lightloop.api.model.ModelContext;
import org.lightloop.api.model.Network;
import org.lightloop.api.model.QueuedStage;
import org.lightloop.api.model.Rig;
import org.lightloop.api.model.Route;
import org.lightloop.api.model.Stage;
import org.lightloop.api.settings.Setting;
import org.lightloop.api.tensor.Parameter;
import org.lightloop.api.tensor.Tensor;

/** Multiplies its input by one weight. The bench gives half of what the twin does. */
record ScaleModel(int format) implements Model<ScaleModel.Settings> {
  record Settings(
      @Setting(doc = "Whether it has a stage.", byDefault = "true") boolean optical,
      @Setting(doc = "Whether it needs a calibration.", byDefault = "false") boolean calibrated,
      @Setting(doc = "The first weight.", byDefault = "0") double weight) {}

  @Override
  public String name() {
    return "scale";
  }

  @Override
  public Class<Settings> settingsType() {
    return Settings.class;
  }

  @Override
  public List<String> calibrations(Settings settings) {
    return settings.calibrated ? List.of("offset") : List.of();
  }

  @Override
  public Network build(Settings settings, ModelContext context) {
    context.state().array("added-by-format-" + format, 1);
    context.state().requireFormat(format);
    double offset =
        settings.calibrated
            ? context.calibrations().get("offset").arrays().get("offset").real(0)
            : 0;
    return new Scale(
        context
            .state()
            .parameter(
                "weight", new int[] {1}, zeros -> zeros.set(0, (float) (settings.weight + offset))),
        settings.optical);
  }

  private record Scale(Parameter weight, boolean optical)
      implements Network, Stage, QueuedStage, Rig {
    @Override
    public List<Stage> stages() {
      return optical ? List.of(this) : List.of();
    }

    @Override
    public String name() {
      return "scale";
    }

    @Override
    public List<Parameter> parameters() {
      return List.of(weight);
    }

    @Override
    public Tensor forward(Tensor input, Route route) {
      return optical ? route.through(this, input) : twin(input);
    }

    @Override
    public Tensor twin(Tensor input) {
      Tensor used = input.tape().use(weight);
      Tensor output = input.tape().result(input.shape(), used);
      output.floats().fill(i -> used.floats().get(0) * input.floats().get(i));
      input
          .tape()
          .onBackward(
              output,
              () ->
                  IntStream.range(0, input.size(0))
                      .forEach(
                          i ->
                              used.gradient()
                                  .add(0, output.gradient().get(i) * input.floats().get(i))));
      return output;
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
      encode(input).expose(devices, lightGain, Optional.empty()).accept(output);
    }

    @Override
    public Optional<QueuedStage> queued() {
      return Optional.of(this);
    }

    @Override
    public String rateCalibration() {
      return "offset";
    }

    @Override
    public Shot encode(Tensor input) {
      return (devices, lightGain, _) -> {
        double[] watts = read(devices);
        return output ->
            output
                .floats()
                .fill(
                    i ->
                        0.5 * watts[0] / lightGain * weight.floats().get(0) * input.floats().get(i)
                            + watts[1]);
      };
    }

    @Override
    public List<DeviceNeed> needs() {
      return List.of(FakeBenches.METER);
    }

    @Override
    public int referenceExposures() {
      return 3;
    }

    @Override
    public LightReading readLight(Devices devices) {
      double level = read(devices)[0];
      return new LightReading(
          level,
          level > 5
              ? LightReading.Condition.SATURATED
              : level > 0 ? LightReading.Condition.GOOD : LightReading.Condition.DARK);
    }
  }

  static double[] read(Devices devices) {
    return devices.get("meter", PowerMeter.class).readWatts(devices.measurement());
  }
}
