package org.lightloop.model.encoder.calibration;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.lightloop.api.calibration.Calibration;
import org.lightloop.api.calibration.CalibrationBench;
import org.lightloop.api.calibration.Calibrator;
import org.lightloop.api.device.DeviceNeed;
import org.lightloop.api.report.Figure;
import org.lightloop.api.settings.Setting;
import org.lightloop.model.encoder.bench.Roles;
import org.lightloop.model.encoder.bench.Tap;
import org.osgi.service.component.annotations.Component;

/** Captures the scene as the first LCD sees it, for each sign at each whole degree. */
@Component(service = Calibrator.class)
public final class SceneCalibrator implements Calibrator<SceneCalibrator.Settings> {
  public static final String KIND = "scene";
  private static final int PLOTTED_DEGREES_APART = 11;

  /** The poses to capture. */
  public record Settings(
      @Setting(doc = "Slots of the sign changer.", byDefault = "8", min = 1, max = 64) int signs,
      @Setting(doc = "The greatest angle, in degrees.", byDefault = "88", min = 0, max = 359)
          int lastAngle) {}

  /** The captured pictures, by sign and then by angle. */
  public static List<List<float[]>> views(Calibration calibration) {
    List<float[]> all = Rows.of(calibration, "captured");
    int angles = (int) Rows.of(calibration, "poses").getLast()[1] + 1;
    return IntStream.range(0, all.size() / angles)
        .mapToObj(sign -> all.subList(sign * angles, (sign + 1) * angles))
        .toList();
  }

  @Override
  public String name() {
    return KIND;
  }

  @Override
  public Class<Settings> settingsType() {
    return Settings.class;
  }

  @Override
  public List<DeviceNeed> needs() {
    return Roles.WITH_SCENE;
  }

  @Override
  public List<String> prerequisites() {
    return Viewfinder.PREREQUISITES;
  }

  @Override
  public long exposures(Settings settings) {
    return 1L + poses(settings).size();
  }

  private static List<float[]> poses(Settings settings) {
    int angles = settings.lastAngle() + 1;
    return IntStream.range(0, settings.signs() * angles)
        .mapToObj(n -> new float[] {Math.floorDiv(n, angles), n % angles})
        .toList();
  }

  @Override
  public Calibration nominal(Settings settings) {
    return Flawless.scene(poses(settings));
  }

  @Override
  public Calibration measure(Settings settings, CalibrationBench bench) {
    List<float[]> poses = poses(settings);
    List<float[]> captured =
        new Viewfinder(bench).capture(poses, (optics, some) -> optics.look(some, Tap.FIRST_LCD));
    return new Calibration(
        Map.of("poses", Rows.stack(poses), "captured", Rows.stack(captured)),
        Map.of(
            "pictures",
            (double) poses.size(),
            "brightest",
            captured.stream().flatMapToDouble(Rows::values).max().orElseThrow()));
  }

  @Override
  public List<Figure> plot(Calibration calibration) {
    List<List<float[]>> views = views(calibration);
    List<Integer> angles =
        Stream.iterate(
                0, angle -> angle < views.getFirst().size(), angle -> angle + PLOTTED_DEGREES_APART)
            .toList();
    List<Figure.PictureRow> rows = new ArrayList<>();
    for (List<float[]> sign : views) {
      rows.add(
          new Figure.PictureRow(
              "slot " + rows.size(),
              angles.stream().map(sign::get).map(Viewfinder::picture).toList()));
    }
    return List.of(
        new Figure.Gallery(
            "The scene as the first LCD sees it",
            angles.stream().map(angle -> angle + "°").toList(),
            rows));
  }
}
