import java.util.List;
import java.util.Random;
import org.lightloop.api.Plugin;
import org.lightloop.api.data.Floats;
import org.lightloop.api.device.*;
import org.lightloop.api.model.*;
import org.lightloop.api.settings.NoSettings;
import org.lightloop.api.tensor.*;

/** One stage with ten biases. Each measurement shows, triggers and reads one 400 x 400 frame. */
public class Probe implements Model<NoSettings>, Plugin<NoSettings> {
  private static final Size SIZE = new Size(400, 400);
  private static final BitFrame PATTERN =
      new BitFrame(SIZE, new Random(1).longs(SIZE.pixels() / Long.SIZE).toArray());

  public String name() {
    return "free";
  }

  public Class<NoSettings> settingsType() {
    return NoSettings.class;
  }

  public Network build(NoSettings settings, ModelContext context) {
    return new Biases(context.state().parameter("bias", new int[] {10}, _ -> {}));
  }

  private record Biases(Parameter bias) implements Network, Stage, Rig {
    public String name() {
      return "free";
    }

    public List<Stage> stages() {
      return List.of(this);
    }

    public List<Parameter> parameters() {
      return List.of(bias);
    }

    public Tensor forward(Tensor input, Route route) {
      return route.through(this, input);
    }

    public int[] outputShape(int[] inputShape) {
      return new int[] {1, 10};
    }

    public Tensor twin(Tensor input) {
      Tensor used = input.tape().use(bias);
      Tensor output = input.tape().result(outputShape(input.shape()), used);
      output.floats().copyFrom(used.floats());
      input.tape().onBackward(output, () -> used.gradient().copyFrom(output.gradient()));
      return output;
    }

    public void measure(Devices devices, double lightGain, Tensor input, Tensor output) {
      double lit = expose(devices);
      output.floats().fill(i -> lit + bias.floats().get(i));
    }

    public Rig rig() {
      return this;
    }

    public List<DeviceNeed> needs() {
      return List.of(
          new DeviceNeed("dmd", BinaryDisplay.class), new DeviceNeed("sensor", EventSensor.class));
    }

    public int referenceExposures() {
      return 1;
    }

    public LightReading readLight(Devices devices) {
      return new LightReading(expose(devices), LightReading.Condition.GOOD);
    }

    /** The share of the frame's pixels that fired. */
    private static double expose(Devices devices) {
      EventSensor sensor = devices.get("sensor", EventSensor.class);
      sensor.arm(devices.measurement(), 1);
      devices.get("dmd", BinaryDisplay.class).play(devices.measurement(), List.of(PATTERN));
      return sensor.readSpikes(devices.measurement()).getFirst().countOn() / (double) SIZE.pixels();
    }
  }
}
