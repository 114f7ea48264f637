package org.lightloop.device.sim.encoder.table;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.random.RandomGenerator;
import org.lightloop.api.data.Floats;
import org.lightloop.api.device.DeviceException;
import org.lightloop.api.device.GreyFrame;
import org.lightloop.api.device.Size;
import org.lightloop.compute.kernel.MatrixProduct;

/**
 * An optical matrix-vector multiplier: a microlens array throws a copy of the input on each cell of
 * an LCD, and the light that passes a cell is one output.
 */
final class Multiplier {
  /** LCD pixels between a copy's nominal place and the edge of its cell. */
  private static final int MARGIN = 3;

  /** The RMS, over all transmissions, of the two shapes of error in {@link #transmit}. */
  private static final double ERROR_SHAPES_RMS = 0.93;

  private final int inputsAcross;
  private final int across;
  private final int pitch;
  private final float[] response = new float[256];
  private final float[] pixelErrors;
  private final float leak;
  private final List<Copy> copies = new ArrayList<>();
  private final Floats weights;
  private final Floats scratch;
  private byte[] shown;

  /**
   * One lenslet and its cell.
   *
   * @param down the share of each input row's light on each row of the cell; pitch by inputs
   * @param along the same for columns, times the copy's gain
   */
  private record Copy(Floats down, Floats along, float responseError, Floats transmission) {}

  /** Each input is a spot {@code spot} LCD pixels wide, in the middle of a {@code block}. */
  Multiplier(
      int inputsAcross,
      int block,
      int spot,
      int across,
      TableSettings errors,
      RandomGenerator random) {
    this.inputsAcross = inputsAcross;
    this.across = across;
    pitch = inputsAcross * block + 2 * MARGIN;
    leak = (float) (1 / errors.extinction());
    double gamma = random.nextDouble(1.2, 1.6);
    for (int level = 0; level < response.length; level++) {
      double turn = StrictMath.sin(Math.PI / 2 * StrictMath.pow(level / 255.0, gamma));
      response[level] = (float) (turn * turn);
    }
    double error = errors.lcdError() / ERROR_SHAPES_RMS;
    for (int copy = 0; copy < across * across; copy++) {
      double gain = StrictMath.exp(errors.gainSpread() * random.nextGaussian());
      copies.add(
          new Copy(
              lens(block, spot, 1, errors, random),
              lens(block, spot, gain, errors, random),
              (float) (error * random.nextGaussian()),
              Floats.allocate(pitch * pitch)));
    }
    pixelErrors = new float[size().pixels()];
    for (int pixel = 0; pixel < pixelErrors.length; pixel++) {
      pixelErrors[pixel] = (float) (error * random.nextGaussian());
    }
    weights = Floats.allocate(outputs() * inputsAcross * inputsAcross);
    scratch = Floats.allocate(pitch * inputsAcross);
    shown = new byte[size().pixels()];
    foldOpticsIntoWeights();
  }

  /** The lenslet along one axis: shift, Gaussian blur and vignetting. */
  private Floats lens(
      int block, int spot, double gain, TableSettings errors, RandomGenerator random) {
    double shift = errors.copyShift() * random.nextGaussian();
    double sigma = Math.max(errors.copyBlur(), 0.05);
    int reach = (int) Math.ceil(4 * sigma);
    Floats shares = Floats.allocate(pitch * inputsAcross);
    for (int input = 0; input < inputsAcross; input++) {
      double offAxis = (2 * input + 1.0) / inputsAcross - 1;
      double light = gain * (1 - errors.vignetting() * offAxis * offAxis) / spot;
      for (int part = 0; part < spot; part++) {
        double centre = MARGIN + input * block + (block - spot) / 2.0 + part + shift;
        int first = (int) Math.round(centre) - reach;
        double[] bell = new double[2 * reach + 1];
        Arrays.setAll(bell, k -> StrictMath.exp(-Math.pow((first + k - centre) / sigma, 2) / 2));
        double total = Arrays.stream(bell).sum();
        for (int line = Math.max(first, 0); line < Math.min(first + bell.length, pitch); line++) {
          shares.add(line * inputsAcross + input, (float) (light * bell[line - first] / total));
        }
      }
    }
    return shares;
  }

  Size size() {
    return new Size(across * pitch, across * pitch);
  }

  int pitch() {
    return pitch;
  }

  int outputs() {
    return across * across;
  }

  void show(GreyFrame picture) {
    if (!picture.size().equals(size())) {
      throw new DeviceException("an LCD of " + size() + " cannot show " + picture.size());
    }
    if (!Arrays.equals(picture.levels(), shown)) {
      shown = picture.levels();
      foldOpticsIntoWeights();
    }
  }

  /** The optics are linear, so the lens's adjoint turns a cell into weights on the input. */
  private void foldOpticsIntoWeights() {
    weights.clear();
    for (int index = 0; index < outputs(); index++) {
      Copy copy = copies.get(index);
      for (int row = 0; row < pitch; row++) {
        int start = lineStart(index, row);
        for (int column = 0; column < pitch; column++) {
          copy.transmission().set(row * pitch + column, transmit(start + column, copy));
        }
      }
      scratch.clear();
      new MatrixProduct(pitch, pitch, inputsAcross).add(copy.transmission(), copy.along(), scratch);
      new MatrixProduct(inputsAcross, pitch, inputsAcross)
          .addWithLeftTransposed(copy.down(), scratch, weights.part(index, outputs()));
    }
  }

  /** Each cell's mid-tones are off together, and each pixel has a gain of its own. */
  private float transmit(int pixel, Copy copy) {
    float open = response[Byte.toUnsignedInt(shown[pixel])];
    return leak
        + (1 - leak) * open * (1 + pixelErrors[pixel] + 4 * copy.responseError() * (1 - open));
  }

  private int lineStart(int copy, int row) {
    return ((copy / across * pitch + row) * across + copy % across) * pitch;
  }

  /** The light behind each cell, for each of {@code frames} inputs. */
  void multiply(Floats inputs, int frames, Floats light) {
    light.clear();
    new MatrixProduct(frames, inputsAcross * inputsAcross, outputs())
        .addWithRightTransposed(inputs, weights, light);
  }

  /** The light behind each pixel of the LCD, for one input. */
  float[] image(Floats input, Buffer cellSpace) {
    float[] image = new float[size().pixels()];
    Floats cell = cellSpace.ofLength(pitch * pitch);
    for (int index = 0; index < outputs(); index++) {
      Copy copy = copies.get(index);
      scratch.clear();
      cell.clear();
      new MatrixProduct(pitch, inputsAcross, inputsAcross).add(copy.down(), input, scratch);
      new MatrixProduct(pitch, inputsAcross, pitch)
          .addWithRightTransposed(scratch, copy.along(), cell);
      for (int row = 0; row < pitch; row++) {
        int start = lineStart(index, row);
        for (int column = 0; column < pitch; column++) {
          int at = row * pitch + column;
          image[start + column] = cell.get(at) * copy.transmission().get(at);
        }
      }
    }
    return image;
  }
}
