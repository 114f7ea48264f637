package org.lightloop.app.segmentation;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.lightloop.api.BadInputException;
import org.lightloop.api.Seeds;
import org.lightloop.api.application.Batch;
import org.lightloop.api.application.Score;
import org.lightloop.api.application.Split;
import org.lightloop.api.application.Task;
import org.lightloop.api.application.TaskDescription;
import org.lightloop.api.application.Validation;
import org.lightloop.api.data.DataFiles;
import org.lightloop.api.data.Floats;
import org.lightloop.api.data.Volume;
import org.lightloop.api.model.Network;
import org.lightloop.api.tensor.Tape;
import org.lightloop.api.tensor.Tensor;
import org.lightloop.compute.kernel.Cores;
import org.lightloop.compute.layer.Losses;

/** A case is a patient: training draws a random patch of one, and scoring predicts all of one. */
final class SegmentationTask implements Task {
  private final SegmentationSettings settings;
  private final DataFiles files;
  private final List<Patient> training;
  private final List<Patient> test;
  private final List<TrainingScan> scans = new ArrayList<>();

  /** Reads every labelled scan once, so that a bad file is found before any training. */
  SegmentationTask(
      SegmentationSettings settings, DataFiles files, List<Patient> training, List<Patient> test) {
    this.settings = settings;
    this.files = files;
    this.training = training;
    this.test = test;
    for (Patient patient : training) {
      Scan scan = patient.image().read(files);
      scans.add(TrainingScan.of(Prepared.of(scan, settings), label(patient, scan)));
    }
    test.stream()
        .filter(patient -> patient.label().isPresent())
        .forEach(patient -> label(patient, patient.image().read(files)));
  }

  private Scan label(Patient patient, Scan scan) {
    return patient.label().orElseThrow().read(files).alignedTo(scan, settings.labelAxes());
  }

  @Override
  public TaskDescription description() {
    return new TaskDescription(settings.patch(), List.of("foreground"));
  }

  @Override
  public int size(Split split) {
    return patients(split).size();
  }

  private List<Patient> patients(Split split) {
    return split == Split.TRAIN ? training : test;
  }

  @Override
  public boolean isSimulated() {
    return test.stream().anyMatch(patient -> patient.image() instanceof Phantom);
  }

  @Override
  public Validation validation() {
    return new Validation(settings.validation() / (1 - settings.test()), settings.selectEvery());
  }

  /**
   * Patches are always augmented as the settings say, so that {@link #loss} can cut the same ones.
   */
  @Override
  public Tensor inputs(Batch batch, Tape tape, boolean augmented) {
    return cut(batch, tape, RandomPatch::imageRow);
  }

  @Override
  public double loss(Batch batch, Network network, Tensor output) {
    return Losses.tversky(
        network.logits(output),
        cut(batch, output.tape(), RandomPatch::labelRow).floats(),
        settings.alpha());
  }

  private interface RowCutter {
    void cut(RandomPatch patch, int z, int y, Floats to);
  }

  private Tensor cut(Batch batch, Tape tape, RowCutter cutter) {
    Box box = Box.of(settings.patch());
    RandomGenerator random = Seeds.stream(batch.draw(), "patch");
    List<RandomPatch> patches =
        IntStream.of(batch.cases())
            .mapToObj(index -> new RandomPatch(scans.get(index), settings, random))
            .toList();
    Tensor cuts = tape.empty(box.shape(patches.size(), settings.isSlices()));
    Cores.forEach(
        patches.size() * box.depth(),
        plane -> {
          Floats sample = cuts.sample(plane / box.depth());
          for (int y = 0; y < box.height(); y++) {
            cutter.cut(patches.get(plane / box.depth()), plane % box.depth(), y, sample);
          }
        });
    return cuts;
  }

  @Override
  public List<float[]> infer(Batch batch, Supplier<Tape> tapes, UnaryOperator<Tensor> network) {
    List<float[]> summaries = new ArrayList<>();
    for (int index : batch.cases()) {
      Patient patient = patients(batch.split()).get(index);
      Scan scan = patient.image().read(files);
      Prepared prepared = Prepared.of(scan, settings);
      Mask mask =
          Mask.of(
              new SlidingWindows(prepared, settings).predict(tapes, network), prepared.box(), scan);
      summaries.add(
          patient.label().isEmpty()
              ? mask.pack()
              : Agreement.of(mask, scan, label(patient, scan), prepared).pack());
    }
    return summaries;
  }

  @Override
  public Score score(Batch cases, List<float[]> summaries) {
    List<String> names =
        IntStream.of(cases.cases())
            .mapToObj(index -> patients(cases.split()).get(index).name())
            .toList();
    return new Scoreboard(names, summaries.stream().map(Agreement::unpack).toList()).score();
  }

  @Override
  public void writePredictions(List<float[]> summaries, Path out) {
    List<Path> targets = maskFiles(out);
    for (int i = 0; i < targets.size(); i++) {
      Volume scan = test.get(i).image().read(files).volume();
      files.write(
          targets.get(i),
          Mask.unpack(summaries.get(i), scan.stored().length()).inGeometryOf(scan).toArrays());
    }
  }

  /** One NIfTI file, or a folder with a file for each scan. No scan is ever overwritten. */
  private List<Path> maskFiles(Path out) {
    boolean oneFile = out.toString().toLowerCase(Locale.ROOT).matches(".*\\.nii(\\.gz)?");
    List<Path> targets =
        test.stream()
            .map(patient -> oneFile ? out : out.resolve(patient.name() + ".nii.gz"))
            .toList();
    if (targets.stream().distinct().count() < targets.size()) {
      throw new BadInputException(
          oneFile
              ? "there are " + test.size() + " scans, so --out must be a folder"
              : "two scans have the same name, and so would their masks");
    }
    if (!oneFile) {
      targets.stream()
          .filter(Files::exists)
          .findFirst()
          .ifPresent(
              taken -> {
                throw new BadInputException(
                    taken
                        + " exists, and may be a scan or a label; give --out a folder without it");
              });
    }
    return targets;
  }
}
