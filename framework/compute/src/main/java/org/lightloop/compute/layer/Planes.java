package org.lightloop.compute.layer;

import java.util.function.BiConsumer;
import org.lightloop.api.data.Floats;
import org.lightloop.api.device.Size;
import org.lightloop.api.tensor.Tensor;
import org.lightloop.compute.kernel.Cores;
import org.lightloop.compute.kernel.Elements;
import org.lightloop.compute.kernel.Halving;

/** Layers that resize, cut and join tensors of shape [batch, channels, height, width]. */
public final class Planes {
  private Planes() {}

  /** A rectangle within a plane. */
  public record Patch(int top, int left, Size size) {}

  /** Means of 2 x 2 cells; a cell that hangs over an odd edge counts zeros there. */
  public static Tensor averagePool(Tensor input) {
    Halving halving = new Halving(sizeOf(input));
    return linear(
        input,
        halving.coarse(),
        (from, to) -> halving.addSums(from, 0.25f, to),
        (from, to) -> halving.addCopies(from, 0.25f, to));
  }

  /** Repeats each pixel 2 x 2 times, up to the size that was pooled. */
  public static Tensor upsample(Tensor input, Size size) {
    Halving halving = new Halving(size);
    return linear(
        input,
        size,
        (from, to) -> halving.addCopies(from, 1, to),
        (from, to) -> halving.addSums(from, 1, to));
  }

  public static Tensor crop(Tensor input, Patch patch) {
    int width = input.size(3);
    return linear(
        input,
        patch.size(),
        (plane, cut) ->
            forEachRow(patch, width, plane, cut, (from, to) -> Elements.addScaled(from, 1, to)),
        (cut, plane) ->
            forEachRow(patch, width, plane, cut, (to, from) -> Elements.addScaled(from, 1, to)));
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

  /** The channels of {@code first}, then those of {@code second}. */
  public static Tensor concatenate(Tensor first, Tensor second) {
    int[] shape = first.shape();
    shape[1] += second.size(1);
    Tensor output = first.tape().result(shape, first, second);
    int batch = shape[0];
    int split = first.sample(0).length();
    int rest = second.sample(0).length();
    Cores.forEach(
        batch,
        n -> {
          output.sample(n).slice(0, split).copyFrom(first.sample(n));
          output.sample(n).slice(split, rest).copyFrom(second.sample(n));
        });
    first
        .tape()
        .onBackward(
            output,
            () -> {
              passBack(output, 0, first);
              passBack(output, split, second);
            });
    return output;
  }

  public static Size sizeOf(Tensor tensor) {
    return new Size(tensor.size(2), tensor.size(3));
  }

  private static void passBack(Tensor joined, int offset, Tensor input) {
    if (input.needsGradient()) {
      int batch = input.size(0);
      int length = input.sample(0).length();
      Floats upstream = input.gradient();
      Cores.forEach(
          batch,
          n ->
              Elements.addScaled(
                  joined.gradient().part(n, batch).slice(offset, length),
                  1,
                  upstream.part(n, batch)));
    }
  }

  private static void forEachRow(
      Patch patch, int width, Floats plane, Floats cut, BiConsumer<Floats, Floats> action) {
    for (int y = 0; y < patch.size().height(); y++) {
      action.accept(
          plane.slice((patch.top() + y) * width + patch.left(), patch.size().width()),
          cut.part(y, patch.size().height()));
    }
  }

  /**
   * A layer that maps each plane linearly. Both functions add their first argument's image to the
   * second.
   */
  private static Tensor linear(
      Tensor input, Size size, BiConsumer<Floats, Floats> map, BiConsumer<Floats, Floats> adjoint) {
    int planes = input.size(0) * input.size(1);
    Tensor output =
        input
            .tape()
            .result(new int[] {input.size(0), input.size(1), size.height(), size.width()}, input);
    Cores.forEach(
        planes,
        p -> {
          output.floats().part(p, planes).clear();
          map.accept(input.floats().part(p, planes), output.floats().part(p, planes));
        });
    input
        .tape()
        .onBackward(
            output,
            () -> {
              Floats upstream = input.gradient();
              Cores.forEach(
                  planes,
                  p -> adjoint.accept(output.gradient().part(p, planes), upstream.part(p, planes)));
            });
    return output;
  }
}
