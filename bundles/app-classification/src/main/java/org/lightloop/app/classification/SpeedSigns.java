package org.lightloop.app.classification;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import org.lightloop.api.BadInputException;
import org.lightloop.api.application.Application;
import org.lightloop.api.application.ApplicationContext;
import org.lightloop.api.application.Task;
import org.lightloop.api.application.TaskDescription;
import org.lightloop.api.settings.Setting;
import org.lightloop.api.settings.SettingTree;
import org.lightloop.datasets.Case;
import org.lightloop.datasets.Cases;
import org.lightloop.datasets.DataSet;
import org.lightloop.datasets.Sample;
import org.osgi.service.component.annotations.Component;

/**
 * Classifies the signs of a real scene, which needs no data. An input is one row: a slot of the
 * sign changer and a viewing angle. As in Wang et al., every fourth degree is a test case.
 */
@Component
public final class SpeedSigns implements Application<SpeedSigns.Settings> {
  private static final int DEGREES_PER_TEST = 4;

  /** The keys of the {@code application} section. */
  public record Settings(
      @Setting(doc = "The sign in each slot.", byDefault = "[15, 20, 25, 30, 40, 55, 70, 80]")
          List<String> signs,
      @Setting(
              doc = "The greatest viewing angle, in degrees.",
              byDefault = "88",
              min = 1,
              max = 359)
          int lastAngle) {
    public Settings {
      if (signs.size() < 2 || Set.copyOf(signs).size() < signs.size()) {
        throw new BadInputException(
            "'application.signs' must name two or more different signs, not " + signs);
      }
    }
  }

  @Override
  public String name() {
    return "speed-signs";
  }

  @Override
  public Class<Settings> settingsType() {
    return Settings.class;
  }

  @Override
  public Task open(Settings settings, ApplicationContext context) {
    if (!context.paths().isEmpty()) {
      throw new BadInputException(
          "speed-signs looks at the bench's scene, and reads no file such as "
              + context.paths().getFirst());
    }
    DataSet poses = new DataSet(poses(settings, false), poses(settings, true), settings.signs());
    return new ClassificationTask(
        poses, SettingTree.EMPTY.bind(Classification.Settings.class), context.files());
  }

  @Override
  public Task openCases(
      Settings settings, ApplicationContext context, TaskDescription trained, boolean labelled) {
    return open(settings, context);
  }

  private static Cases poses(Settings settings, boolean test) {
    List<Case> cases = new ArrayList<>();
    for (int slot = 0; slot < settings.signs().size(); slot++) {
      for (int angle = 0; angle <= settings.lastAngle(); angle++) {
        if (test == (angle % DEGREES_PER_TEST == 0 && angle < settings.lastAngle())) {
          Sample pose = Sample.of(new float[] {slot, angle}, List.of(1, 2));
          cases.add(
              new Case(
                  pose,
                  Optional.of(settings.signs().get(slot)),
                  Optional.empty(),
                  OptionalDouble.of(angle)));
        }
      }
    }
    return new Cases(Path.of("the scene"), cases);
  }
}
