package org.lightloop.compute.layer;

import java.util.function.BiConsumer;
import org.lightloop.api.data.Floats;
import org.lightloop.api.device.Size;
import org.lightloop.api.tensor.Tape;
import org.lightloop.api.tensor.Tensor;
import org.lightloop.compute.kernel.Cores;
import org.lightloop.compute.kernel.Elements;
import org.lightloop.compute.kernel.Halving;
import org.lightloop.compute.kernel.PaddedGrid;

/** Layers that pool, cut and patch tensors of shape [batch, channels, height, width]. */
public final class Planes {
  private Planes() {}

  /** A rectangle within a plane. */
  public record Patch(int top, int left, Size size) {}

  /** Means of 2 x 2 cells; a cell that hangs over an odd edge counts zeros there. */
  public static Tensor averagePool(Tensor input) {
    Tape tape = input.tape();
    PaddedGrid fine = new PaddedGrid(sizeOf(input), 0);
    PaddedGrid coarse = fine.halved();
    Halving halving = new Halving(fine);
    int planes = input.size(0) * input.size(1);
    int[] shape = {input.size(0), input.size(1), coarse.size().height(), coarse.size().width()};
    Tensor output = tape.result(shape, input);
    Tensor wide = tape.empty(Cores.parts(planes), fine.length(1));
    Tensor narrow = tape.empty(Cores.parts(planes), coarse.length(1));
    output.floats().clear();
    Cores.forEachInPart(
        planes,
        (p, part) -> {
          fine.pad(input.floats().part(p, planes), wide.sample(part));
          halving.sum(wide.sample(part), 0.25f, narrow.sample(part));
          coarse.addPixels(narrow.sample(part), output.floats().part(p, planes));
        });
    tape.onBackward(
        output,
        () -> {
          Floats upstream = input.gradient();
          Cores.forEachInPart(
              planes,
              (p, part) -> {
                coarse.pad(output.gradient().part(p, planes), narrow.sample(part));
                halving.spread(narrow.sample(part), 0.25f, wide.sample(part), true);
                fine.addPixels(wide.sample(part), upstream.part(p, planes));
              });
        });
    return output;
  }

  public static Tensor crop(Tensor input, Patch patch) {
    int[] shape = {input.size(0), input.size(1), patch.size().height(), patch.size().width()};
    Tensor output = input.tape().result(shape, input);
    Rows rows = new Rows(sizeOf(input), patch);
    rows.forEach(input.floats(), output.floats(), (within, cut) -> cut.copyFrom(within));
    input
        .tape()
        .onBackward(output, () -> rows.forEach(input.gradient(), output.gradient(), Planes::add));
    return output;
  }

  /** {@code base} with {@code addend} added within a patch. */
  public static Tensor addWithin(Tensor base, Tensor addend, Patch patch) {
    Tensor output = base.tape().result(base.shape(), base, addend);
    Rows rows = new Rows(sizeOf(base), patch);
    Cores.forEach(base.size(0), n -> output.sample(n).copyFrom(base.sample(n)));
    rows.forEach(output.floats(), addend.floats(), Planes::add);
    base.tape()
        .onBackward(
            output,
            () -> {
              if (base.needsGradient()) {
                add(base.gradient(), output.gradient());
              }
              if (addend.needsGradient()) {
                rows.forEach(
                    output.gradient(), addend.gradient(), (within, cut) -> add(cut, within));
              }
            });
    return output;
  }

  public static Size sizeOf(Tensor tensor) {
    return new Size(tensor.size(2), tensor.size(3));
  }

  private static void add(Floats to, Floats addend) {
    Elements.addScaled(addend, 1, to);
  }

  /** Pairs each row of a patch within whole planes with the same row of the patches alone. */
  private record Rows(Size plane, Patch patch) {
    void forEach(Floats whole, Floats patches, BiConsumer<Floats, Floats> action) {
      int height = patch.size().height();
      int width = patch.size().width();
      Cores.forEach(
          whole.length() / plane.pixels(),
          p -> {
            int corner = p * plane.pixels() + patch.top() * plane.width() + patch.left();
            for (int y = 0; y < height; y++) {
              action.accept(
                  whole.slice(corner + y * plane.width(), width),
                  patches.slice((p * height + y) * width, width));
            }
          });
    }
  }
}
