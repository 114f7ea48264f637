package org.lightloop.model.unet;

/**
 * A 3-wide convolution of a U-Net. Its matrix is [outputs, fanIn], in the column order of {@link
 * FeatureMaps#convolve}.
 *
 * @param name such as {@code down0a} or {@code up2b}: the path, the scale, and first or second
 * @param rank 2 for pictures, 3 for volumes
 */
public record ConvolutionSite(String name, int inputs, int outputs, int rank) {
  public int taps() {
    return rank == 2 ? 9 : 27;
  }

  public int fanIn() {
    return taps() * inputs;
  }

  /** The paper's standard deviation of initial weights, sqrt(2 / N). */
  public double sigma() {
    return Math.sqrt(2.0 / fanIn());
  }
}
