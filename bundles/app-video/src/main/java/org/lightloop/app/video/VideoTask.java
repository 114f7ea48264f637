package org.lightloop.app.video;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.lightloop.api.Seeds;
import org.lightloop.api.application.Batch;
import org.lightloop.api.application.Score;
import org.lightloop.api.application.Split;
import org.lightloop.api.application.Task;
import org.lightloop.api.application.TaskDescription;
import org.lightloop.api.data.DataArray;
import org.lightloop.api.data.DataFiles;
import org.lightloop.api.data.Floats;
import org.lightloop.api.device.BitFrame;
import org.lightloop.api.model.Network;
import org.lightloop.api.report.Figure;
import org.lightloop.api.tensor.Tape;
import org.lightloop.api.tensor.Tensor;
import org.lightloop.compute.kernel.Bits;
import org.lightloop.compute.kernel.Cores;

/** Each stack is a case. A video's answer is the action that most of its stacks vote for. */
record VideoTask(
    TaskDescription description,
    StackList train,
    StackList test,
    VideoSettings settings,
    DataFiles files)
    implements Task {

  private StackList of(Split split) {
    return split == Split.TRAIN ? train : test;
  }

  @Override
  public int size(Split split) {
    return of(split).size();
  }

  @Override
  public int group(int trainingCase) {
    return train.personNumber(trainingCase);
  }

  @Override
  public Tensor inputs(Batch batch, Tape tape, boolean augmented) {
    int[] cases = batch.cases();
    Tensor inputs =
        tape.empty(
            Stream.concat(Stream.of(cases.length), description.inputShape().stream())
                .mapToInt(side -> side)
                .toArray());
    boolean moved = augmented && settings.augment().isOn();
    long seed = moved ? tape.random().nextLong() : 0;
    Cores.forEach(
        cases.length,
        n -> {
          List<BitFrame> planes = of(batch.split()).stack(cases[n]).planes();
          for (int plane = 0; plane < planes.size(); plane++) {
            Floats to = inputs.sample(n).part(plane, planes.size());
            Bits.unpack(planes.get(plane), to);
            if (moved) {
              // The frames of a block draw the same numbers, and so move together.
              RandomGenerator random = Seeds.stream(seed, "augment", n);
              to.copyFrom(settings.augment().apply(to.toArray(), settings.stacks().side(), random));
            }
          }
        });
    return inputs;
  }

  @Override
  public double loss(Batch batch, Network network, Tensor output) {
    return settings.loss().of(network, output, truths(batch));
  }

  private int[] truths(Batch batch) {
    return IntStream.of(batch.cases())
        .map(index -> description.outputs().indexOf(of(batch.split()).label(index).action()))
        .toArray();
  }

  @Override
  public Score score(Batch cases, List<float[]> summaries) {
    Scoresheet sheet =
        new Scoresheet(
            description.outputs(), Ballot.count(of(cases.split()), cases.cases(), summaries));
    List<Figure> figures = new ArrayList<>(sheet.figures());
    List<List<String>> cut =
        Stream.concat(train.videos().stream(), test.videos().stream())
            .filter(Video::cut)
            .map(video -> List.of(video.name()))
            .toList();
    if (!cut.isEmpty()) {
      figures.add(new Figure.Table("Recordings that are cut off", List.of("Video"), cut));
    }
    return new Score(sheet.metrics(), figures);
  }

  @Override
  public void writePredictions(List<float[]> summaries, Path out) {
    long[] answers =
        Ballot.count(test, IntStream.range(0, test.size()).toArray(), summaries).stream()
            .mapToLong(Ballot::winner)
            .toArray();
    files.write(out, Map.of("labels", DataArray.of(answers, answers.length)));
  }

  @Override
  public Map<String, DataArray> annotations(Split split) {
    int[] cases = IntStream.range(0, size(split)).toArray();
    long[] labels = IntStream.of(truths(new Batch(split, cases))).asLongStream().toArray();
    long[] videos = IntStream.of(cases).mapToLong(of(split)::videoNumber).toArray();
    return Map.of(
        "labels", DataArray.of(labels, cases.length), "videos", DataArray.of(videos, cases.length));
  }
}
