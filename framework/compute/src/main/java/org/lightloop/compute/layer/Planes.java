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
    int width = input.size(3);
    int planes = input.size(0) * input.size(1);
    int[] shape = {input.size(0), input.size(1), patch.size().height(), patch.size().width()};
    Tensor output = input.tape().result(shape, input);
    Cores.forEach(
        planes,
        p ->
            forEachRow(
                patch,
                width,
                input.floats().part(p, planes),
                output.floats().part(p, planes),
                (from, to) -> to.copyFrom(from)));
    input
        .tape()
        .onBackward(
            output,
            () -> {
              Floats upstream = input.gradient();
              Cores.forEach(
                  planes,
                  p ->
                      forEachRow(
                          patch,
                          width,
                          upstream.part(p, planes),
                          output.gradient().part(p, planes),
                          (to, from) -> Elements.addScaled(from, 1, to)));
            });
    return output;
  }

  /** {@code base} with {@code addend} added within a patch. */
  public static Tensor addWithin(Tensor base, Tensor addend, Patch patch) {
    int planes = base.size(0) * base.size(1);
    int width = base.size(3);
    Tensor output = base.tape().result(base.shape(), base, addend);
    Cores.forEach(
        planes,
        p -> {
          Floats plane = output.floats().part(p, planes);
          plane.copyFrom(base.floats().part(p, planes));
          forEachRow(
              patch,
              width,
              plane,
              addend.floats().part(p, planes),
              (to, from) -> Elements.addScaled(from, 1, to));
        });
    base.tape()
        .onBackward(
            output,
            () -> {
              if (base.needsGradient()) {
                Elements.addScaled(output.gradient(), 1, base.gradient());
              }
              for (int p = 0; p < planes && addend.needsGradient(); p++) {
                forEachRow(
                    patch,
                    width,
                    output.gradient().part(p, planes),
                    addend.gradient().part(p, planes),
                    (from, to) -> Elements.addScaled(from, 1, to));
              }
            });
    return output;
  }

  public static Size sizeOf(Tensor tensor) {
    return new Size(tensor.size(2), tensor.size(3));
  }

  private static void forEachRow(
      Patch patch, int width, Floats plane, Floats cut, BiConsumer<Floats, Floats> action) {
    for (int y = 0; y < patch.size().height(); y++) {
      action.accept(
          plane.slice((patch.top() + y) * width + patch.left(), patch.size().width()),
          cut.part(y, patch.size().height()));
    }
  }
}
