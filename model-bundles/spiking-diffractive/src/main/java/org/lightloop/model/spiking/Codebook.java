package org.lightloop.model.spiking;

import java.util.Arrays;

/** An error-correcting output code: for each class, the answer that each expert should give. */
final class Codebook {
  /** How the classes are divided among the experts. */
  enum Kind {
    /** Rows of a Sylvester matrix, without its constant column: words differ in half their bits. */
    HADAMARD,
    ONE_VS_REST,
    /** An expert for each pair, whose answer does not count for the other classes. */
    ONE_VS_ONE;

    int experts(int classes) {
      return switch (this) {
        case HADAMARD -> 2 * Integer.highestOneBit(classes - 1) - 1;
        case ONE_VS_REST -> classes;
        case ONE_VS_ONE -> Math.toIntExact(classes * (classes - 1L) / 2);
      };
    }
  }

  private final byte[][] words;

  private Codebook(byte[][] words) {
    this.words = words;
  }

  static Codebook of(Kind kind, int classes) {
    byte[][] words = new byte[classes][kind.experts(classes)];
    for (int label = 0; label < classes; label++) {
      byte[] word = words[label];
      switch (kind) {
        case HADAMARD -> {
          for (int expert = 0; expert < word.length; expert++) {
            word[expert] = (byte) (Integer.bitCount(label & (expert + 1)) % 2 == 0 ? 1 : -1);
          }
        }
        case ONE_VS_REST -> {
          Arrays.fill(word, (byte) -1);
          word[label] = 1;
        }
        case ONE_VS_ONE -> {
          for (int other = 0; other < classes; other++) {
            int later = Math.max(label, other);
            if (other != label) {
              word[later * (later - 1) / 2 + Math.min(label, other)] =
                  (byte) (label == later ? 1 : -1);
            }
          }
        }
      }
    }
    return new Codebook(words);
  }

  int classes() {
    return words.length;
  }

  int experts() {
    return words[0].length;
  }

  /** +1 where the class wants a one from the expert, -1 for a zero, and 0 if it does not mind. */
  int sign(int label, int expert) {
    return words[label][expert];
  }
}
