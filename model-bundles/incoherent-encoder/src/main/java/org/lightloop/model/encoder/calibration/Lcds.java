package org.lightloop.model.encoder.calibration;

import java.util.List;
import org.lightloop.api.calibration.Calibration;
import org.lightloop.api.device.Devices;
import org.lightloop.model.encoder.bench.Exposures;
import org.lightloop.model.encoder.bench.LookUpTable;
import org.lightloop.model.encoder.bench.Optics;

/** What the {@code lcd} calibration found. */
public record Lcds(LookUpTable first, LookUpTable second, Exposures exposures) {
  public static final String KIND = "lcd";

  public static Lcds from(Calibration calibration) {
    Exposures exposures =
        new Exposures(
            Rows.of(calibration, "seconds").getFirst(), Rows.of(calibration, "black").getFirst());
    List<float[]> transmission = Rows.of(calibration, "transmission");
    return new Lcds(
        new LookUpTable(transmission.get(0)), new LookUpTable(transmission.get(1)), exposures);
  }

  /** The bench with its first LCD clear. */
  Optics clear(Devices devices, double volts) {
    Optics optics = new Optics(devices, exposures, volts, 1);
    optics.showFirst(optics.layout().first().uniform(first.level(1)));
    return optics;
  }
}
