package org.lightloop.model.mesh;

import java.util.Arrays;
import java.util.List;
import org.lightloop.api.BadInputException;
import org.lightloop.api.device.DeviceNeed;
import org.lightloop.api.device.Devices;
import org.lightloop.api.device.Measurement;
import org.lightloop.api.device.PowerMeter;
import org.lightloop.api.device.VoltageSource;

/** The chip's devices during one measurement. A modulator is dark at 0 V and fully open at 1 V. */
final class ChipBench {
  static final List<DeviceNeed> NEEDS =
      List.of(
          new DeviceNeed("heaters", VoltageSource.class),
          new DeviceNeed("modulators", VoltageSource.class),
          new DeviceNeed("detectors", PowerMeter.class));

  private final int size;
  private final Measurement measurement;
  private final VoltageSource heaters;
  private final VoltageSource modulators;
  private final PowerMeter detectors;
  private final int heaterChannels;
  private final int burst;

  ChipBench(Devices devices, int size) {
    this.size = size;
    measurement = devices.measurement();
    heaters = devices.get("heaters", VoltageSource.class);
    modulators = devices.get("modulators", VoltageSource.class);
    detectors = devices.get("detectors", PowerMeter.class);
    heaterChannels = heaters.channels();
    int inputs = modulators.channels();
    if (inputs != size || heaterChannels < size) {
      throw new BadInputException(
          "the chip is calibrated as %d by %d, and the bench has %d modulators and %d heater channels; set calibration.heaters.size and calibration.lookup.size"
              .formatted(size, size, inputs, heaterChannels));
    }
    burst = Math.min(modulators.sequenceLength(), detectors.bufferLength());
  }

  /** Sets the attenuators, which are the DAC's first channels. */
  void heat(double[] volts) {
    heaters.setVoltages(Arrays.copyOf(volts, heaterChannels));
  }

  /** The watts at the outputs for each row of input levels, from 0 to 1. */
  double[] pass(double[] levels) {
    double[] watts = new double[levels.length];
    int stride = Math.max(1, burst) * size;
    for (int from = 0; from < levels.length; from += stride) {
      double[] rows = Arrays.copyOfRange(levels, from, Math.min(levels.length, from + stride));
      double[] read = read(rows);
      if (read.length != rows.length) {
        throw new BadInputException(
            "the chip has %d outputs, and the detectors have %d channels"
                .formatted(size, read.length * size / rows.length));
      }
      System.arraycopy(read, 0, watts, from, read.length);
    }
    return watts;
  }

  /** The watts at each output from each input alone, row by row, as the mean of some readings. */
  double[] response(double[] volts, int readings) {
    heat(volts);
    double[] levels = new double[readings * size * size];
    for (int row = 0; row < readings * size; row++) {
      levels[row * size + row % size] = 1;
    }
    double[] watts = pass(levels);
    double[] response = new double[size * size];
    for (int i = 0; i < watts.length; i++) {
      response[i % size * size + i / size % size] += watts[i] / readings;
    }
    return response;
  }

  /** All light from all inputs. The meshes only share it out, so their errors do not enter. */
  double totalPower(double[] volts, int readings) {
    return Arrays.stream(response(volts, readings)).sum();
  }

  private double[] read(double[] rows) {
    if (burst == 0) {
      modulators.setVoltages(rows);
      return detectors.readWatts(measurement);
    }
    detectors.arm(measurement, rows.length / size);
    modulators.play(measurement, rows);
    return detectors.readTriggered(measurement);
  }
}
