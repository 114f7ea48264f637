package org.lightloop.model.mesh;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.lightloop.api.model.Budget;
import org.lightloop.compute.mesh.ButterflyMesh;
import org.osgi.service.component.annotations.Component;

/** The budget {@code mesh}: loss, power, speed and area from component figures. */
@Component
public final class MeshBudget implements Budget<BudgetSettings> {
  private static final double LIGHT_METRES_PER_PICOSECOND = 2.99792458e-4;

  /** Two settings for a signed block, times two passes for a signed input. */
  private static final int SIGNED_PASSES = 4;

  /** What sections 5.1 to 5.4 state, for the paper's own design. */
  private static final Map<String, Double> PAPER =
      new TreeMap<>(
          Map.of(
              "block_loss_db",
              3.2,
              "cascade_depth",
              6.0,
              "power_w",
              3.3,
              "latency_ps",
              164.0,
              "tops_per_watt",
              9.5,
              "tops_per_mm2",
              225.0));

  private static final List<String> NOTES =
      List.of(
          "The paper's 6 couplers, 4 phase shifters and 2 crossings add up to 2.8 dB, not 3.2,"
              + " which would allow 7 blocks in a row, not 6. The path here also counts the"
              + " attenuator's heater.",
          "The paper's cascade depth leaves out the fan-out of each input to 8 rows of blocks,"
              + " which costs 9 dB.",
          "The paper's 32 x 32 matrix at 5.9 GHz does 12.1 TOPS. Over its 3.3 W that is 3.7 TOPS/W,"
              + " not 9.5.",
          "The paper's 164 ps would be 6.1 GHz, and its 5.9 GHz is 169 ps.",
          "The paper's 225 TOPS/mm2 leaves 0.054 mm2 for 64 blocks, which is a square of 29 um for"
              + " each. It gives no area.",
          "Detectors see only power, so signed weights and inputs take 4 passes. The paper counts"
              + " one.",
          "The paper's text gives no power for modulators, ADCs, lasers or control, and no lengths"
              + " or delays. Those inputs are assumed, so power, latency and area here are no check"
              + " of its figures.");

  @Override
  public String name() {
    return "mesh";
  }

  @Override
  public Class<BudgetSettings> settingsType() {
    return BudgetSettings.class;
  }

  @Override
  public Map<String, Double> paper() {
    return PAPER;
  }

  @Override
  public List<String> notes() {
    return NOTES;
  }

  @Override
  public Map<String, Number> figures(BudgetSettings parts) {
    ButterflyMesh mesh = new ButterflyMesh(ButterflyMesh.Transform.HADAMARD, parts.block());
    // Two meshes, and an attenuator of two couplers and a heater.
    int couplers = 2 * mesh.columns() + 2;
    int shifters = 2 * mesh.columns() + 1;
    int crossings = 2 * mesh.mostCrossings();
    int side = Math.ceilDiv(parts.size(), parts.block());
    int blocks = side * side;
    double loss =
        couplers * parts.couplerLoss()
            + shifters * parts.shifterLoss()
            + crossings * parts.crossingLoss();
    double fanOut = 10 * Math.log10(side);
    double margin = parts.inputPower() - parts.sensitivity();
    double metres =
        couplers * parts.couplerLength().metres()
            + shifters * parts.shifterLength().metres()
            + crossings * parts.crossingLength().metres();
    double area = 1e6 * blocks * metres * parts.block() * parts.pitch().metres();
    double heaters = 1e-3 * blocks * parts.block() * parts.heaterPower();
    double lasers =
        1e-3 * parts.size() * Math.pow(10, parts.inputPower() / 10) / parts.laserEfficiency();
    double electronics =
        1e-3 * (parts.size() * (parts.modulatorPower() + parts.adcPower()) + parts.controlPower());
    double watts = heaters + lasers + electronics;
    double tops = 2e-3 * parts.size() * parts.size() * parts.clock();
    Map<String, Number> figures = new LinkedHashMap<>();
    figures.put("blocks", blocks);
    figures.put("block_loss_db", loss);
    figures.put("cascade_depth", depth(margin, loss));
    figures.put("fan_out_db", fanOut);
    figures.put("cascade_depth_with_fan_out", depth(margin, loss + fanOut));
    figures.put("heater_power_w", heaters);
    figures.put("laser_power_w", lasers);
    figures.put("electronic_power_w", electronics);
    figures.put("power_w", watts);
    figures.put(
        "latency_ps",
        parts.electronicDelay() + metres * parts.groupIndex() / LIGHT_METRES_PER_PICOSECOND);
    figures.put("tops", tops);
    figures.put("tops_per_watt", tops / watts);
    figures.put("signed_tops_per_watt", tops / watts / SIGNED_PASSES);
    figures.put("area_mm2", area);
    figures.put("tops_per_mm2", tops / area);
    return figures;
  }

  private static int depth(double marginDb, double lossDb) {
    return (int) Math.max(0, Math.floor(marginDb / lossDb + 1e-9));
  }
}
