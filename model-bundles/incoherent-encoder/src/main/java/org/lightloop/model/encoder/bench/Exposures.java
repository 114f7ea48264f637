package org.lightloop.model.encoder.bench;

/**
 * What the cameras are set to, in the order of {@link Tap}.
 *
 * @param black each camera's count in the dark
 */
public record Exposures(float[] seconds, float[] black) {}
