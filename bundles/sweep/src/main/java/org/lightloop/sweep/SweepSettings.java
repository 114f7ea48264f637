package org.lightloop.sweep;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.lightloop.api.settings.Setting;

/** The keys of a sweep file, but for the sections {@code vary} and {@code set}. */
record SweepSettings(
    @Setting(doc = "The version of the sweep format.", byDefault = "1", min = 1, max = 1)
        int version,
    @Setting(doc = "The experiment file that every trial starts from.") Path experiment,
    @Setting(doc = "How trials are chosen.") Search search,
    @Setting(doc = "What makes one trial better than another.") Objective objective,
    @Setting(doc = "When to give up on a trial, or on the search.") EarlyStopping earlyStopping,
    @Setting(doc = "The report's main chart.") Chart chart) {
  static final int MOST_TRIALS = 10_000;

  enum Method {
    GRID,
    RANDOM,
    TPE
  }

  enum Goal {
    MAX,
    MIN
  }

  enum Variant {
    IDEAL,
    DIRECT,
    ADAPTED
  }

  record Search(
      @Setting(doc = "grid, random or tpe.", byDefault = "grid") Method method,
      @Setting(
              doc = "The most trials: by default the whole grid, or 20.",
              min = 1,
              max = MOST_TRIALS)
          Optional<Integer> trials,
      @Setting(doc = "Seeds the search, not the trials.", byDefault = "1") long seed) {}

  record Objective(
      @Setting(doc = "A metric of the application.", byDefault = "accuracy") String metric,
      @Setting(doc = "By default the last that a trial has.") Optional<Variant> variant,
      @Setting(doc = "max or min; needed if the metric's name does not tell.")
          Optional<Goal> goal) {}

  record EarlyStopping(
      @Setting(doc = "The experiment key that says how long a trial trains.") Optional<String> key,
      @Setting(doc = "Its values, rising; a trial must earn each.", byDefault = "", min = 1)
          List<Long> budgets,
      @Setting(
              doc = "The share of trials that earns the next budget.",
              byDefault = "0.34",
              min = 0.01,
              max = 1)
          double keep,
      @Setting(doc = "Ends the search after this many trials with no new best.", min = 1)
          Optional<Integer> patience) {}

  record Chart(
      @Setting(doc = "The varied key along the x axis.") Optional<String> x,
      @Setting(doc = "Shows this number divided by x, as for a compression ratio.", min = 1e-30)
          Optional<Double> ratio,
      @Setting(doc = "The x axis's label.") Optional<String> label,
      @Setting(doc = "A varied key that gets one line for each value.") Optional<String> series) {}
}
