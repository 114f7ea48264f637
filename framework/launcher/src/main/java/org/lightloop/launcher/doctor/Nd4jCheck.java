package org.lightloop.launcher.doctor;

import org.nd4j.linalg.factory.Nd4j;

/** Whether ND4J's native code loads and computes rightly. It may crash the process instead. */
public final class Nd4jCheck {
  /** Large enough for OpenBLAS to use the kernels that it has for this processor. */
  private static final int SIDE = 160;

  private Nd4jCheck() {}

  public static Finding run() {
    try {
      return multipliesRightly()
          ? Finding.ok("nd4j", "its native code loads, and multiplies matrices exactly")
          : Finding.problem(
              "nd4j",
              "OpenBLAS multiplies matrices wrongly on this processor",
              "Set OPENBLAS_CORETYPE=Haswell, and trust no result that was made without it.");
    } catch (LinkageError | RuntimeException e) {
      Throwable cause = e;
      while (cause.getCause() != null) {
        cause = cause.getCause();
      }
      return Finding.problem(
          "nd4j",
          "its native code does not load: " + cause,
          "Use the archive for %s on %s. The code is unpacked into ~/.javacpp, which must be writable and not mounted noexec; delete that folder if it is damaged."
              .formatted(System.getProperty("os.name"), System.getProperty("os.arch")));
    }
  }

  /** Small whole numbers, whose products and sums are exact in any order. */
  private static boolean multipliesRightly() {
    float[][] matrix = new float[SIDE][SIDE];
    for (int i = 0; i < SIDE * SIDE; i++) {
      matrix[i / SIDE][i % SIDE] = i % 13 - 6;
    }
    float[][] square = Nd4j.create(matrix).mmul(Nd4j.create(matrix)).toFloatMatrix();
    for (int i = 0; i < SIDE * SIDE; i++) {
      float sum = 0;
      for (int k = 0; k < SIDE; k++) {
        sum += matrix[i / SIDE][k] * matrix[k][i % SIDE];
      }
      if (square[i / SIDE][i % SIDE] != sum) {
        return false;
      }
    }
    return true;
  }
}
