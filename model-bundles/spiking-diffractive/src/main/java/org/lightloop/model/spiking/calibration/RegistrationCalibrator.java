package org.lightloop.model.spiking.calibration;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.lightloop.api.BadInputException;
import org.lightloop.api.calibration.Calibration;
import org.lightloop.api.calibration.CalibrationBench;
import org.lightloop.api.calibration.Calibrator;
import org.lightloop.api.calibration.OptionalCalibration;
import org.lightloop.api.data.DataArray;
import org.lightloop.api.device.Size;
import org.lightloop.api.report.Figure;
import org.lightloop.model.spiking.bench.Affine;
import org.lightloop.model.spiking.bench.Frames;
import org.lightloop.model.spiking.bench.Point;
import org.lightloop.model.spiking.bench.Registration;
import org.lightloop.model.spiking.bench.Unit;
import org.osgi.service.component.annotations.Component;

/**
 * The calibration {@code spike-registration}: where the model's window lies on the SLM, and which
 * mirrors and sensor pixels belong to each of its pixels.
 */
@Component(service = Calibrator.class)
public final class RegistrationCalibrator extends UnitCalibrator<Geometry> {
  /** The share of the window's side that may be off a device, whose edge pixels then stand in. */
  private static final double OVERHANG = 0.1;

  public RegistrationCalibrator() {
    super(Registration.KIND, Geometry.class);
  }

  @Override
  public List<OptionalCalibration> optionalPrerequisites(Geometry geometry) {
    return new SetUp(geometry).before(name());
  }

  @Override
  public long exposures(Geometry geometry) {
    return Survey.exposures();
  }

  @Override
  public Calibration measure(Geometry geometry, CalibrationBench bench) {
    Size slm = bench.measure(0, devices -> new Unit(devices).slm());
    if (Math.min(slm.width(), slm.height()) < geometry.window()) {
      throw new BadInputException(
          "a window of %d pixels does not fit the SLM's %s".formatted(geometry.window(), slm));
    }
    Survey survey = new Survey(bench, geometry);
    Survey.Outcome outcome = survey.register();
    Registration found = outcome.registration();
    Map<String, Double> summary = new LinkedHashMap<>();
    summary.put("error_pixels", outcome.error());
    summary.put("slm_left", (double) found.left());
    summary.put("slm_top", (double) found.top());
    describe(Unit.DMD, found.toDmd(), found.dmd(), geometry, summary);
    describe(Unit.SENSOR, found.toSensor(), found.sensor(), geometry, summary);
    Map<String, DataArray> arrays = new TreeMap<>(found.arrays());
    arrays.putAll(survey.boards(found));
    return new Calibration(arrays, summary);
  }

  /** Refuses a device that does not hold the window. */
  private static void describe(
      String role, Affine map, Size device, Geometry geometry, Map<String, Double> summary) {
    Point centre = map.apply(Frames.middle(geometry.size()));
    Point reach = map.reach(geometry.window() * (1 - OVERHANG));
    if (Math.min(centre.x(), device.width() - centre.x()) < reach.x()
        || Math.min(centre.y(), device.height() - centre.y()) < reach.y()) {
      throw new BadInputException(
          String.format(
              Locale.ROOT,
              "the window of %d SLM pixels is %.0f pixels wide around (%.0f, %.0f) on the '%s',"
                  + " which has only %s; move or demagnify it, or narrow the window",
              geometry.window(),
              geometry.window() * map.scale(),
              centre.x(),
              centre.y(),
              role,
              device));
    }
    summary.put(role + "_x", centre.x());
    summary.put(role + "_y", centre.y());
    summary.put(role + "_scale", map.scale());
    summary.put(role + "_degrees", map.degrees());
    summary.put(role + "_mirrored", map.isMirrored() ? 1.0 : 0.0);
  }

  @Override
  public List<Figure> plot(Calibration calibration) {
    return List.of(
        gallery(
            "The chequerboard, as the registered window sees it",
            calibration,
            "dmd_board",
            "slm_board"));
  }
}
