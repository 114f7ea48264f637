package org.lightloop.app.classification;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.lightloop.api.application.Batch;
import org.lightloop.api.application.Score;
import org.lightloop.api.data.DataFiles;
import org.lightloop.api.model.Network;
import org.lightloop.api.report.Figure;
import org.lightloop.api.tensor.Tape;
import org.lightloop.api.tensor.Tensor;
import org.lightloop.datasets.CaseFigures;
import org.lightloop.datasets.CaseTask;
import org.lightloop.datasets.Cases;
import org.lightloop.datasets.DataSet;
import org.lightloop.datasets.Winner;

/** Classification of one data set. A case's answer is the class of its largest output. */
final class ClassificationTask extends CaseTask {
  private final Classification.Settings settings;
  private final DataFiles files;

  ClassificationTask(DataSet data, Classification.Settings settings, DataFiles files) {
    super(data, data.classes());
    this.settings = settings;
    this.files = files;
  }

  @Override
  public Tensor inputs(Batch batch, Tape tape, boolean augmented) {
    if (!augmented || !settings.augment().isOn()) {
      return super.inputs(batch, tape, false);
    }
    Cases cases = data().of(batch);
    int width = cases.inputShape().getLast();
    return cases.onTape(tape, picture -> settings.augment().apply(picture, width, tape.random()));
  }

  @Override
  public double loss(Batch batch, Network network, Tensor output) {
    int[] truths = data().of(batch).classIndices(data().classes());
    return settings.loss().of(network, output, truths);
  }

  @Override
  public List<float[]> summarise(Batch batch, Tensor output) {
    return super.summarise(batch, output).stream()
        .map(each -> new float[] {Winner.of(each)})
        .toList();
  }

  @Override
  public Score score(Batch batch, List<float[]> summaries) {
    Cases cases = data().of(batch);
    int[] truths = cases.classIndices(data().classes());
    int[] answers = answers(summaries);
    double[] right =
        IntStream.range(0, truths.length)
            .mapToDouble(at -> truths[at] == answers[at] ? 1 : 0)
            .toArray();
    List<Figure> figures = new ArrayList<>();
    figures.add(CaseFigures.confusion(data().classes(), truths, answers));
    if (cases.hasAngles()) {
      figures.add(CaseFigures.byAngle("Accuracy", cases, right));
    }
    CaseFigures.latentSpace(cases).ifPresent(figures::add);
    return new Score(Map.of("accuracy", Arrays.stream(right).average().orElseThrow()), figures);
  }

  @Override
  public void writePredictions(List<float[]> summaries, Path out) {
    files.write(out, Map.of("labels", labelArray(data().classes(), answers(summaries))));
  }

  private static int[] answers(List<float[]> summaries) {
    return summaries.stream().mapToInt(summary -> (int) summary[0]).toArray();
  }
}
