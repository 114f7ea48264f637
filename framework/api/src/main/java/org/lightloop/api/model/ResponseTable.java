package org.lightloop.api.model;

import java.util.Locale;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.lightloop.api.BadInputException;
import org.lightloop.api.data.Floats;

/**
 * A {@link BlockUnit}'s response to every joint setting of its controls, which disturb each other.
 * Each control has evenly spaced levels from 0 to 1, and control 0 varies fastest.
 *
 * @param size the number of controls, and the side of a response
 * @param values [settings, size, size]
 * @param slopes [settings, size, size, size]: for each control, the response's derivative by it
 */
public record ResponseTable(int size, int levels, Floats values, Optional<Floats> slopes) {
  /** The most memory that the values may take. Slopes take {@code size} times as much again. */
  public static final long MAX_BYTES = 64 << 20;

  public ResponseTable {
    int entries = settings(size, levels) * size * size;
    values.requireLength(entries);
    slopes.ifPresent(present -> present.requireLength(entries * size));
  }

  /**
   * How many joint settings there are.
   *
   * @throws BadInputException if their table would take more than {@link #MAX_BYTES}
   */
  public static int settings(int size, int levels) {
    double count = Math.pow(levels, size);
    double bytes = count * size * size * Float.BYTES;
    if (bytes > MAX_BYTES) {
      throw new BadInputException(
          String.format(
              Locale.ROOT,
              "a lookup table of %d levels on %d controls has %.0f joint settings and would take"
                  + " %.0f MiB, and the bound is %d MiB; use fewer levels or a smaller block",
              levels,
              size,
              count,
              Math.ceil(bytes / (1 << 20)),
              MAX_BYTES >> 20));
    }
    return (int) count;
  }

  /** Every joint setting in the table's order, as [settings, size]. */
  public static float[] grid(int size, int levels) {
    float[] grid = new float[settings(size, levels) * size];
    for (int row = 0; row < grid.length / size; row++) {
      for (int control = 0, rest = row; control < size; control++, rest /= levels) {
        grid[row * size + control] = (float) (rest % levels) / (levels - 1);
      }
    }
    return grid;
  }

  /** The level nearest to a control's value. */
  public int level(float control) {
    return Math.clamp((int) (control * (levels - 1) + 0.5f), 0, levels - 1);
  }

  /** The row for the setting that begins at {@code from}. Its cost does not grow with the table. */
  public int row(Floats controls, int from) {
    int row = 0;
    for (int control = size - 1; control >= 0; control--) {
      row = row * levels + level(controls.get(from + control));
    }
    return row;
  }

  /** The same values with the slopes of another table. */
  public ResponseTable withSlopesOf(ResponseTable other) {
    return new ResponseTable(size, levels, values, other.slopes);
  }

  /** Tabulates a smooth function from settings to responses, with slopes by central differences. */
  public static ResponseTable of(int size, int levels, UnaryOperator<float[]> responses) {
    float[] grid = grid(size, levels);
    int entries = size * size;
    Floats slopes = Floats.allocate(grid.length * entries);
    float step = 0.02f;
    for (int control = 0; control < size; control++) {
      float[] above = responses.apply(shifted(grid, size, control, step));
      float[] below = responses.apply(shifted(grid, size, control, -step));
      for (int i = 0; i < above.length; i++) {
        slopes.set(
            (i / entries * size + control) * entries + i % entries,
            (above[i] - below[i]) / (2 * step));
      }
    }
    return new ResponseTable(size, levels, Floats.of(responses.apply(grid)), Optional.of(slopes));
  }

  private static float[] shifted(float[] grid, int size, int control, float step) {
    float[] moved = grid.clone();
    for (int i = control; i < moved.length; i += size) {
      moved[i] += step;
    }
    return moved;
  }
}
