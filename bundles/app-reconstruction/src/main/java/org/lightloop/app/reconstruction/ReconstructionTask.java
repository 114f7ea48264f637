package org.lightloop.app.reconstruction;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.lightloop.api.application.Batch;
import org.lightloop.api.application.Score;
import org.lightloop.api.data.DataArray;
import org.lightloop.api.data.DataFiles;
import org.lightloop.api.model.Network;
import org.lightloop.api.report.Figure;
import org.lightloop.api.tensor.Tensor;
import org.lightloop.compute.layer.Losses;
import org.lightloop.compute.layer.StructuralSimilarity;
import org.lightloop.datasets.CaseFigures;
import org.lightloop.datasets.CaseTask;
import org.lightloop.datasets.DataSet;
import org.lightloop.datasets.Sample;

/** Reconstruction of one data set's pictures. */
final class ReconstructionTask extends CaseTask {
  private static final int SHOWN_COLUMNS = 10;
  private static final int SHOWN_ROWS = 3;

  private final Pixels pixels;
  private final Reconstruction.Loss loss;
  private final DataFiles files;

  ReconstructionTask(DataSet data, Pixels pixels, Reconstruction.Loss loss, DataFiles files) {
    super(data, pixels.names());
    this.pixels = pixels;
    this.loss = loss;
    this.files = files;
  }

  @Override
  public double loss(Batch batch, Network network, Tensor output) {
    List<float[]> targets = originals(batch);
    return switch (loss) {
      case SSIM -> Losses.structuralDissimilarity(output, targets, pixels.width());
      case MSE ->
          Losses.meanSquaredError(output, DataArray.ofRows(targets, pixels.shape()).toFloats());
    };
  }

  /** The pictures as they can be shown, from 0 to 1. */
  @Override
  public List<float[]> summarise(Batch batch, Tensor output) {
    List<float[]> pictures = super.summarise(batch, output);
    for (float[] picture : pictures) {
      for (int at = 0; at < picture.length; at++) {
        picture[at] = Math.clamp(picture[at], 0, 1);
      }
    }
    return pictures;
  }

  @Override
  public Score score(Batch batch, List<float[]> rebuilt) {
    List<float[]> originals = originals(batch);
    double similarity = 0;
    double squares = 0;
    for (int index = 0; index < originals.size(); index++) {
      float[] original = originals.get(index);
      float[] picture = rebuilt.get(index);
      similarity += new StructuralSimilarity(picture, original, pixels.width()).index();
      for (int at = 0; at < picture.length; at++) {
        squares += (picture[at] - original[at]) * (picture[at] - original[at]) / picture.length;
      }
    }
    Map<String, Double> metrics = new LinkedHashMap<>();
    metrics.put("ssim", similarity / originals.size());
    metrics.put("rmse", Math.sqrt(squares / originals.size()));
    List<Figure> figures = new ArrayList<>(List.of(gallery(originals, rebuilt)));
    CaseFigures.latentSpace(data().of(batch)).ifPresent(figures::add);
    return new Score(metrics, figures);
  }

  /** The first cases, not the best. */
  private Figure gallery(List<float[]> originals, List<float[]> rebuilt) {
    List<Figure.PictureRow> rows = new ArrayList<>();
    for (int from = 0;
        from < Math.min(originals.size(), SHOWN_ROWS * SHOWN_COLUMNS);
        from += SHOWN_COLUMNS) {
      int to = Math.min(originals.size(), from + SHOWN_COLUMNS);
      rows.add(
          new Figure.PictureRow(
              "Original", originals.subList(from, to).stream().map(pixels::picture).toList()));
      rows.add(
          new Figure.PictureRow(
              "Rebuilt", rebuilt.subList(from, to).stream().map(pixels::picture).toList()));
    }
    return new Figure.Gallery("Reconstructions of the first cases", List.of(), rows);
  }

  @Override
  public void writePredictions(List<float[]> rebuilt, Path out) {
    files.write(out, Map.of("images", DataArray.ofRows(rebuilt, pixels.shape())));
  }

  private List<float[]> originals(Batch batch) {
    return data().of(batch).images().stream().map(Sample::values).toList();
  }
}
