package org.lightloop.imaging;

import java.util.Optional;
import org.lightloop.api.settings.Setting;

/** The settings that divide a camera's region into tiles, each of which gives one pixel. */
public record Grid(
    @Setting(doc = "Tiles across; one for each column if unset.", min = 1, max = 16384)
        Optional<Integer> columns,
    @Setting(doc = "Tiles down; one for each row if unset.", min = 1, max = 16384)
        Optional<Integer> rows,
    @Setting(
            doc = "The share of a tile's side, round its middle, that is averaged.",
            byDefault = "1",
            min = 0.001,
            max = 1)
        double fill,
    @Setting(
            doc = "Scales counts up to this depth, so that means keep their precision.",
            min = 8,
            max = 16)
        Optional<Integer> bits,
    @Setting(
            doc = "A mean reads as saturated if more than this share of its pixels are.",
            byDefault = "0.02",
            min = 0,
            max = 0.99)
        double clipped) {}
