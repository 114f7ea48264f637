package org.lightloop.model.unet;

import java.util.List;
import org.lightloop.api.settings.Setting;

/** The size of a U-Net. The shape of the task's cases decides between 2D and 3D. */
public record UNetSettings(
    @Setting(
            doc = "The channels at each scale, finest first. Each further scale halves the sides.",
            byDefault = "[16, 32, 64, 128, 256]",
            min = 1,
            max = 1024)
        List<Integer> widths,
    @Setting(
            doc = "The share of values dropped in training after each pooling and upsampling.",
            byDefault = "0.2",
            min = 0,
            max = 0.9)
        double dropout) {
  /** The paper's network. */
  public static final UNetSettings PAPER = new UNetSettings(List.of(16, 32, 64, 128, 256), 0.2);
}
