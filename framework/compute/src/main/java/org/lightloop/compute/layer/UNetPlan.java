package org.lightloop.compute.layer;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.lightloop.api.data.Floats;
import org.lightloop.api.device.Size;
import org.lightloop.compute.kernel.Correlation;
import org.lightloop.compute.kernel.Gates;
import org.lightloop.compute.kernel.Halving;
import org.lightloop.compute.kernel.PaddedGrid;

/**
 * The steps of a {@link ComplexUNet} at one size, and where each keeps its planes. A sample goes
 * through all of them in turn, so its planes stay in cache and are padded only once.
 */
final class UNetPlan {
  /** Planes at one place among a sample's values, and at the same place among its gradients. */
  private record Place(PaddedGrid grid, int offset, int planes) {
    Floats in(Floats memory) {
      return memory.slice(offset, grid.length(planes));
    }

    Place part(int first, int count) {
      return new Place(grid, offset + grid.length(first), count);
    }
  }

  private sealed interface Step {}

  private record Convolve(int layer, Place from, Place to) implements Step {}

  private record Rectify(Gates gates, Place place, int offset) implements Step {
    Floats in(Floats bits) {
      return bits.slice(offset, gates.length(place.planes()));
    }
  }

  private record Pool(Halving halving, Place from, Place to) implements Step {}

  private record Upsample(Halving halving, Place from, Place to) implements Step {}

  /** A scale on the way up: the skip's planes, and then room for the coarser scale's. */
  private record Junction(Gates gates, Place place, int skipped) {}

  private final List<Step> steps = new ArrayList<>();
  private final List<Correlation> layers = new ArrayList<>();
  private final List<Correlation> adjoints = new ArrayList<>();
  private final Place input;
  private final Place output;
  private int valuesLength;
  private int bitsLength;

  /** {@code widths} are the real planes at each scale, finest first. */
  UNetPlan(Size size, List<Integer> widths) {
    input = place(new PaddedGrid(size, 1), 2);
    Deque<Junction> junctions = new ArrayDeque<>();
    Place features = input;
    for (int scale = 0; scale < widths.size(); scale++) {
      PaddedGrid grid = features.grid();
      int width = widths.get(scale);
      int coarser = scale + 1 < widths.size() ? widths.get(scale + 1) : 0;
      Junction junction = new Junction(new Gates(grid), place(grid, width + coarser), width);
      features = twice(junction.gates(), features, junction.place().part(0, width));
      if (coarser > 0) {
        junctions.push(junction);
        Place pooled = place(grid.halved(), width);
        steps.add(new Pool(new Halving(grid), features, pooled));
        features = pooled;
      }
    }
    for (Junction junction : junctions) {
      PaddedGrid grid = junction.place().grid();
      Place room = junction.place().part(junction.skipped(), features.planes());
      steps.add(new Upsample(new Halving(grid), features, room));
      features = twice(junction.gates(), junction.place(), place(grid, junction.skipped()));
    }
    output = convolve(features, place(input.grid(), 2));
  }

  private Place place(PaddedGrid grid, int planes) {
    Place place = new Place(grid, valuesLength, planes);
    valuesLength = Math.addExact(valuesLength, grid.length(planes));
    return place;
  }

  private Place twice(Gates gates, Place from, Place to) {
    Place hidden = rectify(gates, convolve(from, place(to.grid(), to.planes())));
    return rectify(gates, convolve(hidden, to));
  }

  private Place convolve(Place from, Place to) {
    steps.add(new Convolve(layers.size(), from, to));
    layers.add(new Correlation(to.grid(), from.planes(), to.planes()));
    adjoints.add(new Correlation(to.grid(), to.planes(), from.planes()));
    return to;
  }

  private Place rectify(Gates gates, Place place) {
    steps.add(new Rectify(gates, place, bitsLength));
    bitsLength += gates.length(place.planes());
    return place;
  }

  Size size() {
    return input.grid().size();
  }

  List<Correlation> layers() {
    return layers;
  }

  List<Correlation> adjoints() {
    return adjoints;
  }

  /** The floats of one sample's values, and of its gradients. */
  int valuesLength() {
    return valuesLength;
  }

  int bitsLength() {
    return bitsLength;
  }

  /** Writes one field's error, and leaves what the way back needs in the values and the bits. */
  void forward(Floats field, List<Floats> packed, Floats values, Floats bits, Floats error) {
    input.grid().pad(field, input.in(values));
    for (Step step : steps) {
      switch (step) {
        case Convolve(int layer, Place from, Place to) ->
            layers.get(layer).apply(from.in(values), packed.get(layer), to.in(values));
        case Rectify relu -> relu.gates().rectify(relu.place().in(values), relu.in(bits));
        case Pool(Halving halving, Place from, Place to) ->
            halving.sum(from.in(values), 0.25f, to.in(values));
        case Upsample(Halving halving, Place from, Place to) ->
            halving.spread(from.in(values), 1, to.in(values), true);
      }
    }
    error.clear();
    output.grid().addPixels(output.in(values), error);
  }

  /** Fills {@code gradients} with that of each layer's output, and that of the field. */
  void backward(Floats errorGradient, List<Floats> packedAdjoints, Floats bits, Floats gradients) {
    output.grid().pad(errorGradient, output.in(gradients));
    for (Step step : steps.reversed()) {
      switch (step) {
        case Convolve(int layer, Place from, Place to) ->
            adjoints
                .get(layer)
                .apply(to.in(gradients), packedAdjoints.get(layer), from.in(gradients));
        case Rectify relu -> relu.gates().carryBack(relu.in(bits), relu.place().in(gradients));
        // The skip's gradient is there already.
        case Pool(Halving halving, Place from, Place to) ->
            halving.spread(to.in(gradients), 0.25f, from.in(gradients), false);
        case Upsample(Halving halving, Place from, Place to) ->
            halving.sum(to.in(gradients), 1, from.in(gradients));
      }
    }
  }

  void addFieldGradient(Floats gradients, Floats to) {
    input.grid().addPixels(input.in(gradients), to);
  }

  void addWeightGradients(Floats values, Floats gradients, List<Floats> sums) {
    for (Step step : steps) {
      if (step instanceof Convolve(int layer, Place from, Place to)) {
        layers.get(layer).addWeightGradient(from.in(values), to.in(gradients), sums.get(layer));
      }
    }
  }
}
