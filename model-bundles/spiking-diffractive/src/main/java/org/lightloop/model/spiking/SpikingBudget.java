package org.lightloop.model.spiking;

import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.lightloop.api.model.Budget;
import org.lightloop.api.settings.Setting;
import org.osgi.service.component.annotations.Component;

/** The budget {@code spiking}: the diffractive unit's speed and efficiency. */
@Component
public final class SpikingBudget implements Budget<SpikingBudget.Components> {
  /** A complex multiplication and addition. */
  private static final int OPERATIONS_A_CONNECTION = 8;

  /** Component figures. Those that say "assumed" are not in the paper's text. */
  public record Components(
      @Setting(doc = "The window's side, in SLM pixels.", byDefault = "400", min = 2, max = 8192)
          int window,
      @Setting(doc = "The layers that one case passes.", byDefault = "4", min = 1, max = 1000)
          int layers,
      @Setting(doc = "The time of one frame.", byDefault = "490us", min = 1e-6, max = 10)
          Duration frameTime,
      @Setting(
              doc = "The cases that pass a layer before its mask is changed.",
              byDefault = "10000",
              min = 1)
          int batch,
      @Setting(
              doc = "The time that the SLM takes to change its mask; assumed.",
              byDefault = "300ms",
              max = 100)
          Duration slmSettling,
      @Setting(doc = "The laser with its driver, in W; assumed.", byDefault = "5", min = 0)
          double laserPower,
      @Setting(doc = "The DMD with its controller, in W; assumed.", byDefault = "12", min = 0)
          double dmdPower,
      @Setting(doc = "The SLM with its controller, in W; assumed.", byDefault = "14", min = 0)
          double slmPower,
      @Setting(doc = "The event camera, in W; assumed.", byDefault = "1.5", min = 0)
          double sensorPower,
      @Setting(doc = "The threshold light, in W; assumed.", byDefault = "0.5", min = 0)
          double lightPower,
      @Setting(
              doc = "The computer that queues the frames, in W; assumed.",
              byDefault = "0",
              min = 0)
          double hostPower) {}

  @Override
  public String name() {
    return "spiking";
  }

  @Override
  public Class<Components> settingsType() {
    return Components.class;
  }

  @Override
  public Map<String, Number> figures(Components parts) {
    double pixels = (double) parts.window() * parts.window();
    double frame = parts.frameTime().toNanos() / 1e9;
    double settling = parts.layers() == 1 ? 0 : parts.slmSettling().toNanos() / 1e9;
    double perFrame = frame + settling / parts.batch();
    double operations = OPERATIONS_A_CONNECTION * pixels * pixels;
    // Two transforms of 5 n log2 n operations on a grid of twice the side, and a product between.
    double grid = 4 * pixels;
    double byTransforms = grid * (10 * Math.log(grid) / Math.log(2) + 6);
    double watts =
        parts.laserPower()
            + parts.dmdPower()
            + parts.slmPower()
            + parts.sensorPower()
            + parts.lightPower()
            + parts.hostPower();
    Map<String, Number> figures = new LinkedHashMap<>();
    figures.put("frames_per_second", 1 / frame);
    figures.put("operations_per_frame", operations);
    figures.put("tops", operations / frame / 1e12);
    figures.put("power_w", watts);
    figures.put("tops_per_watt", operations / frame / 1e12 / watts);
    figures.put("sustained_tops", operations / perFrame / 1e12);
    figures.put("cases_per_second", 1 / (parts.layers() * perFrame));
    figures.put("single_case_latency_ms", 1e3 * parts.layers() * (frame + settling));
    figures.put("fft_equivalent_tops", byTransforms / frame / 1e12);
    return figures;
  }

  @Override
  public Map<String, Double> paper() {
    return Map.of("frames_per_second", 2036.0, "tops", 417.96, "tops_per_watt", 12.6);
  }

  @Override
  public List<String> notes() {
    return List.of(
        "The paper's 417.96 TOPS is 8 operations for each of 400^4 connections in 490 us. It is not"
            + " the figure at 3649 frames a second, which is for a smaller, single layer.",
        "Its 12.6 TOPS/W means 33.2 W. Its text gives no component's power; those here are assumed,"
            + " add up to about that, and are no check of it.",
        "The connections share 400^2 free phases. A computer does the same layer by Fourier"
            + " transforms, with the operations of fft_equivalent_tops.",
        "Its speed leaves out the SLM's change of mask between layers, which sustained_tops,"
            + " cases_per_second and single_case_latency_ms count.");
  }
}
