package org.lightloop.datasets;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.lightloop.api.BadInputException;
import org.lightloop.api.application.Split;
import org.lightloop.api.settings.Setting;
import org.lightloop.api.settings.SettingTree;

/**
 * How to read cases from {@code data.path}. Applications offer it as their section {@code cases}.
 */
public record CaseSettings(
    @Setting(doc = "The training cases.") Part train,
    @Setting(doc = "The test cases.") Part test,
    @Setting(
            doc =
                "The class files or folders to take, in order; or names for the labels 0, 1, 2 and"
                    + " so on.",
            byDefault = "[]")
        List<String> classes,
    @Setting(doc = "Resizes pictures to a square of this side.", min = 1, max = 4096)
        Optional<Integer> size,
    @Setting(
            doc = "The pixel value that becomes 1, if it is not the usual one of its type.",
            min = 1e-30)
        Optional<Double> fullScale,
    @Setting(
            doc = "Accepts arrays in which most test rows are also training rows.",
            byDefault = "false")
        boolean allowRepeats) {

  public CaseSettings {
    if (Set.copyOf(classes).size() < classes.size()) {
      throw new BadInputException("'application.cases.classes' names a class twice: " + classes);
    }
  }

  /** Where one split's cases are. What is left out is found by its usual name. */
  public record Part(
      @Setting(doc = "The npz or IDX images file, within the folder data.path.")
          Optional<String> file,
      @Setting(doc = "The key of the inputs.") Optional<String> inputs,
      @Setting(doc = "The key of the labels.") Optional<String> labels,
      @Setting(doc = "The key of the pictures that the inputs were encoded from.")
          Optional<String> images,
      @Setting(doc = "The key of the viewing angles, in degrees.") Optional<String> angles,
      @Setting(
              doc = "The rows come in runs of this many: one object seen from 0, 1, 2... degrees.",
              min = 1)
          Optional<Integer> sweep,
      @Setting(doc = "Which rows of each class, sweep or file to take, as start:stop:step.")
          Optional<String> rows,
      @Setting(doc = "Takes at most this many cases.", min = 1) Optional<Integer> limit) {

    static final Part USUAL = SettingTree.EMPTY.bind(Part.class);

    public Part {
      rows.ifPresent(RowRange::parse);
    }

    Optional<RowRange> range() {
      return rows.map(RowRange::parse);
    }

    /** The rows that this part names, or all. */
    List<Case> within(List<Case> cases) {
      return range()
          .map(range -> RowRange.filter(cases, row -> range.contains(position(row))))
          .orElse(cases);
    }

    int position(int row) {
      return row % sweep.orElse(Integer.MAX_VALUE);
    }
  }

  Part of(Split split) {
    return split == Split.TRAIN ? train : test;
  }
}
