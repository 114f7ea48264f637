package org.lightloop.model.encoder.bench;

/**
 * Where each fan-out copy lies, to the nearest LCD pixel.
 *
 * @param shifts down and right from the middle of its cell, copy by copy
 */
public record Alignment(float[] shifts) {
  public static Alignment centred(Cells cells) {
    return new Alignment(new float[2 * cells.count()]);
  }

  public int down(int cell) {
    return whole(shifts[2 * cell]);
  }

  public int right(int cell) {
    return whole(shifts[2 * cell + 1]);
  }

  private static int whole(float shift) {
    return Math.clamp(Math.round(shift), -Cells.MARGIN, Cells.MARGIN);
  }
}
