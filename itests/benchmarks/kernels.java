import jdk.incubator.vector.FloatVector;
import org.lightloop.api.data.Floats;
import org.lightloop.api.device.Size;
import org.lightloop.compute.kernel.*;

/** Prints each kernel's GFLOP/s on all cores, and its share of what bare multiply-adds reach. */
void main() {
  double peak = rate(Cores.COUNT * 2e6 * 12 * FloatVector.SPECIES_PREFERRED.length(), () -> Cores.forEach(Cores.COUNT, _ -> spin()));
  BiConsumer<String, Double> row = (name, rate) -> System.out.printf("| %s | %.0f | %.0f%% |%n", name, rate, 100 * rate / peak);
  row.accept("Peak", peak);

  Propagator space = new Propagator(new FreeSpace(new Size(400, 400), 12.5e-6, 520e-9, 0.3));
  Floats field = noise(2 * 400 * 400);
  Floats fields = noise(Cores.COUNT * field.length());
  // 5 N log2 N for each of 2,400 transforms of 800 points, and 6 for each product.
  double propagation = 2400 * 5 * 800 * Math.log(800) / Math.log(2) + 6 * 800 * 800;
  row.accept("Propagation", rate(Cores.COUNT * propagation, () -> Cores.forEach(Cores.COUNT, n -> space.propagate(field, fields.part(n, Cores.COUNT)))));

  Floats left = noise(256 * 1600), right = noise(36 * 1600), product = noise(256 * 36);
  row.accept("Matrix product", rate(2.0 * 256 * 1600 * 36, () -> new MatrixProduct(256, 1600, 36).addWithRightTransposed(left, right, product)));

  PaddedGrid grid = new PaddedGrid(new Size(96, 96), 1);
  Correlation narrow = new Correlation(grid, 24, 8);
  Floats planes = noise(grid.length(24)), taps = noise(narrow.packedLength());
  Floats sums = noise(Cores.COUNT * grid.length(8)), slopes = noise(Cores.COUNT * taps.length());
  double correlation = Cores.COUNT * 2.0 * 96 * 96 * 9 * 24 * 8;
  row.accept("SEPN convolution", rate(correlation, () -> Cores.forEach(Cores.COUNT, n -> narrow.apply(planes, taps, sums.part(n, Cores.COUNT)))));
  row.accept("Its weight gradient", rate(correlation, () -> Cores.forEach(Cores.COUNT, n -> narrow.addWeightGradient(planes, sums.part(n, Cores.COUNT), slopes.part(n, Cores.COUNT)))));

  for (int[] shape : List.of(new int[] {8, 256, 256, 16}, new int[] {8, 64, 64, 64}, new int[] {1, 16, 32, 32, 32})) {
    int channels = shape[shape.length - 1];
    TiledConvolution wide = new TiledConvolution(Lattice.of(shape), channels, channels);
    Floats input = noise(IntStream.of(shape).reduce(1, Math::multiplyExact));
    Floats output = noise(input.length()), weights = noise(wide.packedLength());
    double direct = 2.0 * input.length() * channels * Math.pow(3, shape.length - 2);
    row.accept("U-Net convolution " + Arrays.toString(shape), rate(direct, () -> wide.apply(input, weights, output)));
  }
}

Floats noise(int length) {
  Floats values = Floats.allocate(length);
  Noise.uniform(length, values);
  return values;
}

/** From the fastest call in four seconds, the first of which the JIT needs. */
double rate(double operations, Runnable work) {
  long least = Long.MAX_VALUE;
  for (long end = System.nanoTime() + 4_000_000_000L, start; (start = System.nanoTime()) < end; ) {
    work.run();
    least = Math.min(least, System.nanoTime() - start);
  }
  return operations / least;
}

final float[] sink = new float[64];

void spin() {
  FloatVector x = FloatVector.broadcast(FloatVector.SPECIES_PREFERRED, 1e-3f);
  FloatVector a = x.add(1), b = x.add(2), c = x.add(3), d = x.add(4), e = x.add(5), f = x.add(6);
  FloatVector g = x.add(7), h = x.add(8), i = x.add(9), j = x.add(10), k = x.add(11), l = x.add(12);
  for (int turn = 0; turn < 1_000_000; turn++) {
    a = x.fma(x, a); b = x.fma(x, b); c = x.fma(x, c); d = x.fma(x, d); e = x.fma(x, e); f = x.fma(x, f);
    g = x.fma(x, g); h = x.fma(x, h); i = x.fma(x, i); j = x.fma(x, j); k = x.fma(x, k); l = x.fma(x, l);
  }
  a.add(b).add(c).add(d).add(e).add(f).add(g).add(h).add(i).add(j).add(k).add(l).intoArray(sink, 0);
}
