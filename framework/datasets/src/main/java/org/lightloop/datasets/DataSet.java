package org.lightloop.datasets;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.lightloop.api.BadInputException;
import org.lightloop.api.application.ApplicationContext;
import org.lightloop.api.application.Batch;
import org.lightloop.api.application.Split;
import org.lightloop.api.application.TaskDescription;

/** Training and test cases. Only the training cases decide which classes there are. */
public record DataSet(Cases train, Cases test, List<String> classes) {
  /**
   * Reads {@code data.path}, in whichever layout it has.
   *
   * @throws BadInputException naming the file and the cause, if it cannot be used
   */
  public static DataSet open(CaseSettings settings, ApplicationContext context) {
    if (context.paths().size() != 1) {
      throw new BadInputException("'data.path' must name the file or folder of the data");
    }
    Path path = context.paths().getFirst();
    Reading reading = new Reading(context.files(), settings, Optional.empty());
    Layout.Parts parts = Layout.of(path, reading).split();
    requireCases(parts.train(), "training");
    requireCases(parts.test(), "test");
    if (!parts.test().inputShape().equals(parts.train().inputShape())) {
      throw new BadInputException(
          "%s: the test inputs have shape %s, and the training inputs %s"
              .formatted(
                  parts.test().origin(), parts.test().inputShape(), parts.train().inputShape()));
    }
    List<String> found = parts.train().classes();
    return new DataSet(
        limited(parts.train(), settings.train()),
        limited(parts.test(), settings.test()),
        settings.classes().isEmpty() ? found : settings.classes());
  }

  /**
   * Reads other data for a trained network, as test cases with no limit on their number. Where a
   * path has a test part of its own, that part is read.
   */
  public static DataSet openOther(
      CaseSettings settings,
      ApplicationContext context,
      TaskDescription trained,
      boolean labelled) {
    Reading reading = new Reading(context.files(), settings, Optional.of(trained.inputShape()));
    List<Case> all = new ArrayList<>();
    for (Path path : context.paths()) {
      Cases cases = Layout.of(path, reading).unseen(labelled);
      requireCases(cases, "usable");
      all.addAll(cases.all());
    }
    if (all.isEmpty()) {
      throw new BadInputException("no input file was given");
    }
    Path origin = context.paths().getFirst();
    return new DataSet(new Cases(origin, List.of()), new Cases(origin, all), trained.outputs());
  }

  public Cases of(Split split) {
    return split == Split.TRAIN ? train : test;
  }

  public Cases of(Batch batch) {
    return of(batch.split()).select(batch.cases());
  }

  private static void requireCases(Cases cases, String kind) {
    if (cases.size() == 0) {
      throw new BadInputException(cases.origin() + ": there are no " + kind + " cases");
    }
  }

  /** Files are often sorted by class, so a limit that would lose a class spreads over the rows. */
  private static Cases limited(Cases cases, CaseSettings.Part part) {
    int count = part.limit().orElse(Integer.MAX_VALUE);
    if (count >= cases.size()) {
      return cases;
    }
    Cases first = cases.select(IntStream.range(0, count).toArray());
    return first.classes().equals(cases.classes())
        ? first
        : cases.select(
            IntStream.range(0, count).map(n -> (int) ((long) n * cases.size() / count)).toArray());
  }
}
