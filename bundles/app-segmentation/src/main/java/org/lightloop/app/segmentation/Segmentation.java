package org.lightloop.app.segmentation;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.lightloop.api.BadInputException;
import org.lightloop.api.Seeds;
import org.lightloop.api.application.Application;
import org.lightloop.api.application.ApplicationContext;
import org.lightloop.api.application.Task;
import org.lightloop.api.application.TaskDescription;
import org.osgi.service.component.annotations.Component;

/** The application {@code segmentation}. */
@Component
public final class Segmentation implements Application<SegmentationSettings> {
  @Override
  public String name() {
    return "segmentation";
  }

  @Override
  public Class<SegmentationSettings> settingsType() {
    return SegmentationSettings.class;
  }

  @Override
  public Task open(SegmentationSettings settings, ApplicationContext context) {
    boolean generated = settings.phantoms() > 0;
    if (generated != context.paths().isEmpty()) {
      throw new BadInputException(
          generated
              ? "there are both phantoms and a data.path; for your own scans, set"
                  + " application.phantoms to 0"
              : "segmentation needs data.path: a Decathlon or an NIH folder");
    }
    List<Patient> patients =
        new ArrayList<>(
            generated
                ? Phantom.patients(settings.phantoms())
                : Patient.labelledIn(context.paths().getFirst()));
    Collections.shuffle(patients, Seeds.stream(context.seed(), "patients"));
    int tested = (int) Math.max(1, Math.round(settings.test() * patients.size()));
    return new SegmentationTask(
        settings,
        context.files(),
        byName(patients.subList(tested, patients.size())),
        byName(patients.subList(0, tested)));
  }

  private static List<Patient> byName(List<Patient> patients) {
    return patients.stream().sorted(Comparator.comparing(Patient::name)).toList();
  }

  @Override
  public Task openCases(
      SegmentationSettings settings,
      ApplicationContext context,
      TaskDescription trained,
      boolean labelled) {
    List<Patient> patients =
        context.paths().stream()
            .flatMap(
                path -> (labelled ? Patient.labelledIn(path) : Patient.unlabelledIn(path)).stream())
            .toList();
    return new SegmentationTask(settings, context.files(), List.of(), patients);
  }
}
