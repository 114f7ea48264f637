import java.util.List;
import org.lightloop.api.Plugin;
import org.lightloop.api.device.*;
import org.lightloop.api.settings.NoSettings;

/** A display and a sensor that cost nothing: the sensor reads what was last shown. */
public class Probe implements Driver<NoSettings>, Plugin<NoSettings> {
  private volatile List<BitFrame> shown = List.of();

  public String name() {
    return "free";
  }

  public Class<NoSettings> settingsType() {
    return NoSettings.class;
  }

  public Device open(NoSettings settings, DriverContext context) {
    return new Free();
  }

  public class Free implements Device, BinaryDisplay, EventSensor {
    public Identity identity() {
      return new Identity("free", "1", true);
    }

    public Size size() {
      return new Size(400, 400);
    }

    public void play(Measurement measurement, List<BitFrame> patterns) {
      shown = patterns;
    }

    public void blank() {}

    public double contrast() {
      return 0.25;
    }

    public void arm(Measurement measurement, int frames) {}

    public List<BitFrame> readSpikes(Measurement measurement) {
      return shown;
    }

    public void close() {}
  }
}
