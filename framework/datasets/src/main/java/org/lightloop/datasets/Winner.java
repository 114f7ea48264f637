package org.lightloop.datasets;

/** A classifier's answer: the class of its largest output. */
public final class Winner {
  private Winner() {}

  /** Spike counts often tie. The first class wins, whatever the truth, as it must in predicting. */
  public static int of(float[] outputs) {
    int best = 0;
    for (int at = 1; at < outputs.length; at++) {
      if (outputs[at] > outputs[best] || Float.isNaN(outputs[best])) {
        best = at;
      }
    }
    return best;
  }
}
