package org.lightloop.strategy.dual;

import java.util.List;
import org.lightloop.api.settings.Setting;

/** The systematic error prediction networks. They cost about ten times the optics. */
public record SepnSettings(
    @Setting(
            doc = "Widths, finest scale first; empty for the stage's usual ones.",
            byDefault = "",
            min = 1,
            max = 1024)
        List<Integer> widths,
    @Setting(
            doc = "The side of the patch that they learn on; 0 for the whole picture.",
            byDefault = "0",
            min = 0)
        int crop,
    @Setting(
            doc = "The share of batches that update and use them; 0 leaves them out.",
            byDefault = "1",
            min = 0,
            max = 1)
        double share,
    @Setting(
            doc = "The share of the samples before they join the task's gradient.",
            byDefault = "0.2",
            min = 0,
            max = 0.9)
        double connectAfter,
    @Setting(doc = "Their largest learning rate.", byDefault = "0.001", min = 0)
        double learningRate) {

  /** Spreads their batches evenly, starting with a phase's first. */
  boolean runAt(long step) {
    return Math.ceil((step + 1) * share) > Math.ceil(step * share);
  }
}
