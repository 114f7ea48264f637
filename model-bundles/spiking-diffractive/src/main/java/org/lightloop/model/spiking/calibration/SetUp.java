package org.lightloop.model.spiking.calibration;

import java.util.List;
import java.util.function.Function;
import org.lightloop.api.calibration.OptionalCalibration;
import org.lightloop.api.calibration.OptionalCalibration.Need;
import org.lightloop.api.device.Devices;
import org.lightloop.api.device.Size;
import org.lightloop.api.settings.SettingTree;
import org.lightloop.model.spiking.bench.Placement;
import org.lightloop.model.spiking.bench.Registration;
import org.lightloop.model.spiking.bench.SlmCorrection;
import org.lightloop.model.spiking.bench.ThresholdTable;
import org.lightloop.model.spiking.bench.Unit;

/** The unit's calibrations in their order, and which benches need them. */
public record SetUp(Geometry geometry) {
  public List<OptionalCalibration> all() {
    Function<Devices, Need> alignment =
        devices -> isLarger(new Unit(devices)) ? Need.REQUIRED : Need.IF_MADE;
    return List.of(
        new OptionalCalibration(
            SlmCorrection.FLATNESS,
            SettingTree.parse("wavelength=" + geometry.wavelength()),
            _ -> Need.IF_MADE),
        new OptionalCalibration(SlmCorrection.PHASE, SettingTree.EMPTY, alignment),
        new OptionalCalibration(Registration.KIND, geometry.keys(), alignment),
        new OptionalCalibration(Placement.DISTANCE, geometry.keys(), alignment),
        new OptionalCalibration(
            ThresholdTable.KIND,
            geometry.keys(),
            devices -> {
              Unit unit = new Unit(devices);
              return unit.frameRate() > 0 || isLarger(unit) ? Need.REQUIRED : Need.NONE;
            }));
  }

  List<OptionalCalibration> before(String kind) {
    return all().stream().takeWhile(each -> !each.kind().equals(kind)).toList();
  }

  /** Whether the window has to be found on the devices. One that is too small is refused later. */
  private boolean isLarger(Unit unit) {
    List<Size> sizes = List.of(unit.dmd(), unit.slm(), unit.sensor());
    return sizes.stream()
            .allMatch(size -> Math.min(size.width(), size.height()) >= geometry.window())
        && !sizes.stream().allMatch(geometry.size()::equals);
  }
}
