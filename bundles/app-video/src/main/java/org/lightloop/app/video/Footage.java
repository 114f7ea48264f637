package org.lightloop.app.video;

import java.util.List;
import org.lightloop.api.BadInputException;
import org.lightloop.api.data.DataArray;
import org.lightloop.api.data.NumberType;
import org.lightloop.api.device.Size;

/** An array of frames, grey or in colour, read as levels from 0 to 255. */
final class Footage {
  private final DataArray array;
  private final int frames;
  private final Size size;
  private final int channels;
  private final boolean framesLast;
  private final boolean binary;
  private final double scale;

  /** {@code framesLast} says that three axes are height, width and time. */
  Footage(DataArray array, boolean framesLast, String origin) {
    List<Integer> shape = array.shape();
    boolean colour = shape.size() == 4 && (shape.get(3) == 1 || shape.get(3) == 3);
    if ((shape.size() != 3 && !colour) || array.length() == 0) {
      throw new BadInputException(
          origin + ": a video has the axes frames, height and width, but this has shape " + shape);
    }
    this.array = array;
    this.framesLast = framesLast && !colour;
    int first = this.framesLast ? 0 : 1;
    frames = shape.get(this.framesLast ? 2 : 0);
    size = new Size(shape.get(first), shape.get(first + 1));
    channels = colour ? shape.get(3) : 1;
    double brightest = 0;
    double dimmest = Double.POSITIVE_INFINITY;
    for (int i = 0, length = array.length(); i < length; i++) {
      double value = array.real(i);
      if (value != 0) {
        if (value < 0 || !Double.isFinite(value)) {
          throw new BadInputException(origin + ": a video cannot have the brightness " + value);
        }
        brightest = Math.max(brightest, value);
        dimmest = Math.min(dimmest, value);
      }
    }
    binary = dimmest >= brightest;
    scale = brightest == 0 || (array.type() == NumberType.UINT8 && !binary) ? 1 : 255 / brightest;
  }

  int frames() {
    return frames;
  }

  Size size() {
    return size;
  }

  /** Whether it holds masks: zero and one other value. */
  boolean isBinary() {
    return binary;
  }

  /** Fills {@code levels} row by row, with the mean of the colours. */
  void read(int frame, int[] levels) {
    int step = framesLast ? frames : channels;
    int at = framesLast ? frame : frame * levels.length * channels;
    double weight = scale / channels;
    for (int pixel = 0; pixel < levels.length; pixel++, at += step) {
      double sum = array.real(at);
      for (int channel = 1; channel < channels; channel++) {
        sum += array.real(at + channel);
      }
      levels[pixel] = (int) (sum * weight + 0.5);
    }
  }
}
