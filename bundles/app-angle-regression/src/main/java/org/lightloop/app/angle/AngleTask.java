package org.lightloop.app.angle;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.lightloop.api.application.Batch;
import org.lightloop.api.application.Score;
import org.lightloop.api.data.DataArray;
import org.lightloop.api.data.DataFiles;
import org.lightloop.api.model.Network;
import org.lightloop.api.report.Figure;
import org.lightloop.api.tensor.Tensor;
import org.lightloop.compute.layer.Losses;
import org.lightloop.datasets.CaseFigures;
import org.lightloop.datasets.CaseTask;
import org.lightloop.datasets.Cases;
import org.lightloop.datasets.DataSet;

/** Angle regression on one data set. The network's -1 to 1 stands for 0 to 90 degrees. */
final class AngleTask extends CaseTask {
  private static final float DEGREES_PER_UNIT = 45;

  private final boolean perClass;
  private final DataFiles files;

  AngleTask(DataSet data, boolean perClass, DataFiles files) {
    super(data, perClass ? data.classes() : List.of("angle"));
    this.perClass = perClass;
    this.files = files;
  }

  void requireAnswers(Cases cases) {
    cases.angles();
    outputsOf(cases);
  }

  /** Which output answers for each case. */
  private int[] outputsOf(Cases cases) {
    return perClass ? cases.classIndices(data().classes()) : new int[cases.size()];
  }

  @Override
  public double loss(Batch batch, Network network, Tensor output) {
    Cases cases = data().of(batch);
    double[] angles = cases.angles();
    int[] answering = outputsOf(cases);
    float[] targets = new float[output.floats().length()];
    Arrays.fill(targets, Float.NaN);
    int width = targets.length / angles.length;
    for (int at = 0; at < angles.length; at++) {
      targets[at * width + answering[at]] = (float) (angles[at] / DEGREES_PER_UNIT - 1);
    }
    return Losses.meanAbsoluteError(output, targets);
  }

  /** Every output, in degrees. */
  @Override
  public List<float[]> summarise(Batch batch, Tensor output) {
    List<float[]> rows = super.summarise(batch, output);
    for (float[] row : rows) {
      for (int at = 0; at < row.length; at++) {
        row[at] = (row[at] + 1) * DEGREES_PER_UNIT;
      }
    }
    return rows;
  }

  @Override
  public Score score(Batch batch, List<float[]> summaries) {
    Cases cases = data().of(batch);
    double[] angles = cases.angles();
    int[] answering = outputsOf(cases);
    IntToDoubleFunction estimate = at -> summaries.get(at)[answering[at]];
    double[] errors =
        IntStream.range(0, angles.length)
            .mapToDouble(at -> Math.abs(estimate.applyAsDouble(at) - angles[at]))
            .toArray();
    Map<String, Double> metrics = new LinkedHashMap<>();
    metrics.put("mean_error_degrees", Arrays.stream(errors).average().orElseThrow());
    metrics.put("largest_error_degrees", Arrays.stream(errors).max().orElseThrow());

    List<String> groups = cases.all().stream().map(each -> each.label().orElse("all")).toList();
    List<Figure> figures = new ArrayList<>();
    figures.add(
        new Figure.Chart(
            "Estimated angle",
            "True angle (degrees)",
            "Estimate (degrees)",
            CaseFigures.points(groups, at -> angles[at], estimate)));
    figures.add(CaseFigures.byAngle("Error in degrees", cases, errors));
    CaseFigures.latentSpace(cases).ifPresent(figures::add);
    figures.add(errorsByClass(groups, errors));
    return new Score(metrics, figures);
  }

  private static Figure errorsByClass(List<String> groups, double[] errors) {
    Map<String, Double> means =
        IntStream.range(0, errors.length)
            .boxed()
            .collect(
                Collectors.groupingBy(
                    groups::get, LinkedHashMap::new, Collectors.averagingDouble(at -> errors[at])));
    return new Figure.Table(
        "Error by class",
        List.of("class", "mean error (degrees)"),
        means.entrySet().stream()
            .map(
                mean -> List.of(mean.getKey(), String.format(Locale.ROOT, "%.2f", mean.getValue())))
            .toList());
  }

  @Override
  public void writePredictions(List<float[]> summaries, Path out) {
    files.write(
        out,
        Map.of(
            "angles",
            DataArray.ofRows(summaries, perClass ? List.of(data().classes().size()) : List.of())));
  }
}
