package org.lightloop.device.dac;

import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.lightloop.api.BadInputException;
import org.lightloop.api.device.Device;
import org.lightloop.api.device.DeviceException;
import org.lightloop.api.device.Identity;
import org.lightloop.api.device.VoltageSource;
import org.lightloop.link.Deadline;
import org.lightloop.link.VoltageRange;

/** Some or all outputs of a chip. Two devices may share a chip if their channels differ. */
final class Dac implements Device, VoltageSource {
  private static final Duration RAMP_STEP = Duration.ofMillis(1);

  private final Spidev bus;
  private final Chip chip;
  private final int[] outputs;
  private final VoltageRange range;
  private final Duration settle;
  private final String serial;
  private final double[] present;
  private boolean initialised;

  Dac(
      Spidev bus,
      Chip chip,
      List<Integer> outputs,
      VoltageRange range,
      Duration settle,
      String serial) {
    this.bus = bus;
    this.chip = chip;
    this.outputs = outputs.stream().mapToInt(Integer::intValue).toArray();
    this.range = range;
    this.settle = settle;
    this.serial = serial;
    present = new double[outputs.size()];
  }

  static List<Integer> chosen(List<Integer> channels) {
    if (Set.copyOf(channels).size() < channels.size()) {
      throw new BadInputException("'channels' must name each output once");
    }
    return channels.isEmpty() ? IntStream.range(0, Chip.CHANNELS).boxed().toList() : channels;
  }

  static void requireWithin(VoltageRange range, double least, double greatest) {
    if (range.min() < least || range.max() > greatest) {
      throw new BadInputException(
          String.format(
              Locale.ROOT,
              "volts.min and volts.max must be within the chip's %.4f to %.4f V",
              least,
              greatest));
    }
  }

  @Override
  public Identity identity() {
    return new Identity(chip.model(), serial, false)
        .withSettings(Arrays.toString(outputs), chip.step());
  }

  @Override
  public int channels() {
    return outputs.length;
  }

  @Override
  public void setVoltages(double[] volts) {
    range.require(volts, outputs.length);
    if (!initialised) {
      chip.initialise(outputs);
      if (chip.answers()) {
        // An earlier program may have left them on, and the ramp starts from there.
        Arrays.setAll(present, i -> Math.clamp(chip.read(outputs[i]), range.min(), range.max()));
      }
    }
    // A failure may be a loss of power, after which the chip has forgotten its set-up.
    initialised = false;
    range.sweep(present.clone(), volts, RAMP_STEP, this::put);
    if (chip.answers()) {
      confirm(volts);
    }
    initialised = true;
    Deadline.after(settle).await();
  }

  @Override
  public Map<String, Object> report() {
    return chip.answers()
        ? Map.of("reading", Arrays.stream(outputs).mapToObj(chip::read).toList(), "unit", "V")
        : Map.of("reading", "none: the chip is not read back, so only the SPI device was opened");
  }

  @Override
  public void close() {
    bus.close();
  }

  private void put(double[] volts) {
    for (int i = 0; i < outputs.length; i++) {
      chip.write(outputs[i], volts[i]);
      present[i] = volts[i];
    }
  }

  private void confirm(double[] volts) {
    for (int i = 0; i < outputs.length; i++) {
      double held = chip.read(outputs[i]);
      if (Math.abs(held - volts[i]) > chip.step() * 1.001) {
        throw new DeviceException(
            "output %s reads back %s V, not %s V".formatted(outputs[i], (float) held, volts[i]));
      }
    }
  }
}
