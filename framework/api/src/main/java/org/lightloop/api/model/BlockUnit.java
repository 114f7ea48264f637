package org.lightloop.api.model;

import org.osgi.annotation.versioning.ConsumerType;

/**
 * A programmable unit that multiplies powers by a square matrix. A <em>setting</em> is one value
 * from 0 to 1 for each control, and its <em>response</em> is the matrix, row by row.
 */
@ConsumerType
public interface BlockUnit {
  /** The measured responses at the calibrated levels. It also gives the unit's size and levels. */
  ResponseTable measured();

  /** From now on, controls are deployed through the calibration, and not as on an ideal unit. */
  void deployCalibrated();

  /**
   * A stage for {@link org.lightloop.api.strategy.Step#measure} that takes [series, {@link
   * #seriesLength}, controls] calibrated settings and gives the response to each.
   */
  Stage probe();

  /** How many settings the probe measures after one recalibration. */
  int seriesLength();

  /** How many numbers {@link #fitPhysics} gives. */
  int physicalTerms();

  /** Fits the unit's physical model to measured settings and responses. May take seconds. */
  float[] fitPhysics(float[] settings, float[] responses);

  /** The physical model's response to each setting. */
  float[] predict(float[] terms, float[] settings);
}
