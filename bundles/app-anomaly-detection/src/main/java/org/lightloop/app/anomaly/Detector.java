package org.lightloop.app.anomaly;

import java.util.List;

/** Gives every case a class, where the number {@code classes} itself means an anomaly. */
interface Detector {
  /**
   * The answers for all {@code vectors}.
   *
   * @param known the classes of the first vectors, which are normal; the rest have none
   */
  int[] answers(List<float[]> vectors, int[] known, int classes);
}
