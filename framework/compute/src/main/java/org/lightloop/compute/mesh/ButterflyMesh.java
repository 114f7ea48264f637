package org.lightloop.compute.mesh;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.lightloop.api.BadInputException;

/**
 * A fixed unitary made of log2(size) columns of directional couplers.
 *
 * <p>A coupler is C = [[1, i], [i, 1]] / sqrt 2, and with D = diag(1, -i), D C D is the butterfly
 * [[1, 1], [1, -1]] / sqrt 2. Column s joins the modes that differ in bit s, so its couplers need
 * crossings to bring those side by side. Without twiddle phases this is the Hadamard matrix; with
 * them, and inputs wired in bit-reversed order, it is the Cooley-Tukey transform.
 */
public record ButterflyMesh(Transform transform, int size) {
  /** What the fixed phases are set to. */
  public enum Transform {
    /** Sylvester's matrix over sqrt(size). */
    HADAMARD,
    /** exp(-2 pi i j k / size) / sqrt(size). */
    FFT,
    INVERSE_FFT
  }

  /** The components as they were made. The defaults are flawless. */
  public interface Parts {
    Parts IDEAL = new Parts() {};

    /** The share of power that changes sides in the coupler whose upper mode is {@code mode}. */
    default double split(int column, int mode) {
      return 0.5;
    }

    /** In radians, before a column of couplers or after the last. */
    default double phaseError(int column, int mode) {
      return 0;
    }

    /** The amplitude that passes a phase shifter and the coupler behind it. */
    default double columnAmplitude() {
      return 1;
    }

    default double crossingAmplitude() {
      return 1;
    }
  }

  public ButterflyMesh {
    if (size < 2 || Integer.bitCount(size) != 1) {
      throw new BadInputException("a butterfly mesh has 2, 4, 8 ... ports, not " + size);
    }
  }

  public int columns() {
    return Integer.numberOfTrailingZeros(size);
  }

  /** The field at each output for unit field at each input, as [output][input]. */
  public Complex[][] matrix(Parts parts) {
    Complex[][] matrix = new Complex[size][size];
    for (int input = 0; input < size; input++) {
      Complex[] field = new Complex[size];
      Arrays.fill(field, Complex.ZERO);
      field[transform == Transform.HADAMARD ? input : Integer.reverse(input) >>> (32 - columns())] =
          Complex.ONE;
      for (int column = 0; column < columns(); column++) {
        shift(field, column, parts);
        couple(field, column, parts);
      }
      shift(field, columns(), parts);
      for (int output = 0; output < size; output++) {
        matrix[output][input] = field[output];
      }
    }
    return matrix;
  }

  /** The most crossings on any path through the mesh. */
  public int mostCrossings() {
    int[] most = new int[size];
    for (int column = 0; column < columns(); column++) {
      int[] next = new int[size];
      for (int mode = 0; mode < size; mode++) {
        int partner = mode ^ (1 << column);
        next[mode] =
            Math.max(
                most[mode] + crossings(column, mode), most[partner] + crossings(column, partner));
      }
      most = next;
    }
    return Arrays.stream(most).max().orElseThrow();
  }

  /** The waveguides that a mode crosses on its way from the previous column to this one. */
  private int crossings(int column, int mode) {
    if (column == 0) {
      return 0;
    }
    return (int)
        IntStream.range(0, size)
            .filter(
                other ->
                    (lane(column - 1, other) < lane(column - 1, mode))
                        != (lane(column, other) < lane(column, mode)))
            .count();
  }

  /** Where a mode lies across the chip: its bit {@code column} moved to the lowest place. */
  private static int lane(int column, int mode) {
    int low = mode & ((1 << column) - 1);
    return (mode >> (column + 1) << (column + 1)) | (low << 1) | ((mode >> column) & 1);
  }

  private void shift(Complex[] field, int column, Parts parts) {
    for (int mode = 0; mode < size; mode++) {
      double amplitude =
          column == columns()
              ? 1
              : parts.columnAmplitude()
                  * StrictMath.pow(parts.crossingAmplitude(), crossings(column, mode));
      field[mode] =
          field[mode].times(
              Complex.polar(amplitude, phase(column, mode) + parts.phaseError(column, mode)));
    }
  }

  /** The D that ends the previous column, the D that begins this one, and this one's twiddle. */
  private double phase(int column, int mode) {
    double phase = column > 0 && ((mode >> (column - 1)) & 1) == 1 ? -Math.PI / 2 : 0;
    int span = 1 << column;
    if ((mode & span) == 0) {
      return phase;
    }
    double twiddle = Math.PI * (mode % span) / span;
    return phase
        - Math.PI / 2
        + switch (transform) {
          case HADAMARD -> 0;
          case FFT -> -twiddle;
          case INVERSE_FFT -> twiddle;
        };
  }

  private void couple(Complex[] field, int column, Parts parts) {
    int span = 1 << column;
    for (int upper = 0; upper < size; upper++) {
      if ((upper & span) == 0) {
        double split = parts.split(column, upper);
        double through = Math.sqrt(1 - split);
        Complex across = new Complex(0, Math.sqrt(split));
        Complex first = field[upper];
        Complex second = field[upper + span];
        field[upper] = first.times(through).plus(second.times(across));
        field[upper + span] = second.times(through).plus(first.times(across));
      }
    }
  }

  /**
   * Writes |B diag(sigma) P|^2, element by element and row by row, to {@code to} from {@code at}.
   */
  public static void powers(Complex[][] b, Complex[] sigma, Complex[][] p, float[] to, int at) {
    int size = sigma.length;
    for (int output = 0; output < size; output++) {
      for (int input = 0; input < size; input++) {
        to[at + output * size + input] = (float) power(b[output], sigma, p, input);
      }
    }
  }

  /** One element of |B diag(sigma) P|^2. */
  public static double power(Complex[] rowOfB, Complex[] sigma, Complex[][] p, int input) {
    double re = 0;
    double im = 0;
    for (int mode = 0; mode < sigma.length; mode++) {
      Complex path = rowOfB[mode].times(sigma[mode]).times(p[mode][input]);
      re += path.re();
      im += path.im();
    }
    return re * re + im * im;
  }
}
