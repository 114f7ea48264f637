package org.lightloop.runtime.engine;

import org.lightloop.api.application.Batch;
import org.lightloop.api.application.Split;
import org.lightloop.api.model.Network;
import org.lightloop.api.model.Stage;
import org.lightloop.api.strategy.Phase;
import org.lightloop.runtime.experiment.DriftSettings;
import org.lightloop.runtime.experiment.Experiment;

/** One stretch of a run's plan. */
public sealed interface Leg {
  String name();

  long samples();

  int batch();

  int exposuresPerSample();

  default long steps() {
    return Math.ceilDiv(samples(), batch());
  }

  /** Whether reference frames come before this step. They come after the last one too. */
  default boolean hasReferenceBefore(long step, DriftSettings drift) {
    long stride = referenceStride(drift);
    return stride > 0 && (step % stride == 0 || step == steps());
  }

  default long references(DriftSettings drift) {
    long stride = referenceStride(drift);
    return stride == 0 ? 0 : Math.ceilDiv(steps(), stride) + 1;
  }

  private long referenceStride(DriftSettings drift) {
    long perStep = (long) batch() * exposuresPerSample();
    return perStep == 0 || samples() == 0 || drift.every() == 0
        ? 0
        : Math.max(1, drift.every() / perStep);
  }

  /** Pre-training, or a phase of the strategy. */
  record Training(Phase phase) implements Leg {
    @Override
    public String name() {
      return phase.name();
    }

    @Override
    public long samples() {
      return phase.samples();
    }

    @Override
    public int batch() {
      return phase.batch();
    }

    @Override
    public int exposuresPerSample() {
      return phase.exposuresPerSample();
    }
  }

  /** One pass over test or validation cases, which trains nothing. */
  record Scoring(Variant variant, Batch cases, int batch, int exposuresPerSample) implements Leg {
    public static Scoring of(Variant variant, Batch cases, Network network, Experiment experiment) {
      int exposures =
          variant == Variant.IDEAL
              ? 0
              : variant.of(network).stages().stream()
                  .filter(stage -> stage.lookup().isEmpty())
                  .mapToInt(Stage::exposuresPerSample)
                  .sum();
      return new Scoring(variant, cases, experiment.common().pretrain().batch(), exposures);
    }

    public boolean isTest() {
      return cases.split() == Split.TEST;
    }

    @Override
    public String name() {
      return (isTest() ? "score " : "validate ") + variant.label();
    }

    @Override
    public long samples() {
      return cases.cases().length;
    }
  }
}
