package org.lightloop.app.anomaly;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.lightloop.api.BadInputException;
import org.lightloop.api.application.ApplicationContext;
import org.lightloop.api.application.Batch;
import org.lightloop.api.application.Score;
import org.lightloop.api.application.Split;
import org.lightloop.api.data.DataArray;
import org.lightloop.api.data.DataFiles;
import org.lightloop.api.model.Network;
import org.lightloop.api.tensor.Tensor;
import org.lightloop.datasets.CaseFigures;
import org.lightloop.datasets.CaseTask;
import org.lightloop.datasets.Cases;
import org.lightloop.datasets.DataSet;

/** Anomaly detection on one data set. A label that no training case has marks an anomaly. */
final class AnomalyTask extends CaseTask {
  private static final int MOST_CASES = 20_000;
  private static final int MOST_FEATURES = 64;
  private static final long ANOMALY_LABEL = -1;

  private final List<String> classes;
  private final Detector detector;
  private final DataFiles files;

  AnomalyTask(DataSet data, AnomalySettings settings, ApplicationContext context) {
    super(data, featureNames(data.train()));
    classes = data.classes().stream().filter(data.train().classes()::contains).toList();
    detector = settings.detector(context.seed());
    files = context.files();
    data.train().classIndices(classes);
    int cases = data.train().size() + data.test().size();
    if (cases > MOST_CASES
        || classes.size() >= Matching.MOST_ROWS
        || data.train().size() < 2 * classes.size()) {
      throw new BadInputException(
          "%s: anomaly detection takes at most %s cases and %s classes, with two training cases a class; there are %s cases and %s classes"
              .formatted(
                  data.train().origin(),
                  MOST_CASES,
                  Matching.MOST_ROWS - 1,
                  cases,
                  classes.size()));
    }
  }

  private static List<String> featureNames(Cases cases) {
    List<Integer> shape = cases.inputShape();
    if (shape.size() > 1 || shape.getFirst() < 2 || shape.getFirst() > MOST_FEATURES) {
      throw new BadInputException(
          cases.origin()
              + ": anomaly detection takes latent vectors of 2 to "
              + MOST_FEATURES
              + " numbers, as 'lightloop encode' writes, not inputs of shape "
              + shape);
    }
    return IntStream.range(0, shape.getFirst()).mapToObj(at -> "feature " + at).toList();
  }

  @Override
  public double loss(Batch batch, Network network, Tensor output) {
    throw new BadInputException("anomaly detection trains no network; use the model 'identity'");
  }

  /** The latent vectors themselves, whatever the model makes of them. */
  @Override
  public List<float[]> summarise(Batch batch, Tensor output) {
    return data().of(batch).inputs();
  }

  @Override
  public Score score(Batch batch, List<float[]> summaries) {
    Cases normal = normalBeside(batch);
    List<float[]> vectors = pooled(normal, summaries);
    int[] answers = detector.answers(vectors, normal.classIndices(classes), classes.size());
    int[] truths =
        Stream.concat(normal.labels().stream(), data().of(batch).labels().stream())
            .mapToInt(label -> classes.contains(label) ? classes.indexOf(label) : classes.size())
            .toArray();
    List<String> names = Stream.concat(classes.stream(), Stream.of("anomaly")).toList();
    int first = normal.size();
    return new Score(
        metrics(truths, answers, first),
        List.of(
            CaseFigures.plane(
                "Latent space, by true class",
                vectors,
                IntStream.of(truths).mapToObj(names::get).toList()),
            CaseFigures.plane(
                "Latent space, by answer",
                vectors,
                IntStream.of(answers).mapToObj(names::get).toList()),
            CaseFigures.confusion(
                names,
                Arrays.copyOfRange(truths, first, truths.length),
                Arrays.copyOfRange(answers, first, answers.length))));
  }

  /** The pooled ones count the training cases too, as Wang et al. do. */
  private Map<String, Double> metrics(int[] truths, int[] answers, int firstTested) {
    IntPredicate tested = at -> at >= firstTested;
    IntPredicate right = at -> truths[at] == answers[at];
    IntPredicate anomalous = at -> truths[at] == classes.size();
    IntPredicate flagged = at -> answers[at] == classes.size();
    Shares shares = new Shares(truths.length, new LinkedHashMap<>());
    shares.add("accuracy", right, tested);
    shares.add("detection_rate", flagged, anomalous);
    shares.add("false_alarm_rate", flagged, tested.and(anomalous.negate()));
    shares.add("pooled_accuracy", right, _ -> true);
    shares.add("pooled_false_discovery_rate", anomalous.negate(), flagged);
    return shares.byName();
  }

  private record Shares(int cases, Map<String, Double> byName) {
    /** Leaves out a share of nothing. */
    void add(String name, IntPredicate counted, IntPredicate among) {
      IntStream.range(0, cases)
          .filter(among)
          .map(at -> counted.test(at) ? 1 : 0)
          .average()
          .ifPresent(share -> byName.put(name, share));
    }
  }

  @Override
  public void writePredictions(List<float[]> summaries, Path out) {
    Cases normal = data().train();
    int[] answers =
        detector.answers(pooled(normal, summaries), normal.classIndices(classes), classes.size());
    DataArray numbers =
        labelArray(
            data().classes(), classes.stream().mapToInt(data().classes()::indexOf).toArray());
    long[] labels =
        Arrays.stream(answers, normal.size(), answers.length)
            .mapToLong(
                answer -> answer == classes.size() ? ANOMALY_LABEL : (long) numbers.real(answer))
            .toArray();
    files.write(out, Map.of("labels", DataArray.of(labels, labels.length)));
  }

  /** The training cases, without those that are being scored for validation. */
  private Cases normalBeside(Batch batch) {
    Set<Integer> held =
        batch.split() == Split.TRAIN
            ? IntStream.of(batch.cases()).boxed().collect(Collectors.toSet())
            : Set.of();
    return data()
        .train()
        .select(
            IntStream.range(0, data().train().size()).filter(at -> !held.contains(at)).toArray());
  }

  private static List<float[]> pooled(Cases normal, List<float[]> others) {
    return Stream.concat(normal.inputs().stream(), others.stream()).toList();
  }
}
