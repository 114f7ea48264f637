package org.lightloop.device.dac;

/** One kind of DAC: its words and its scale. Channels count from 0. */
sealed interface Chip permits Ad5370, Ad5380 {
  int CHANNELS = 40;

  String model();

  /** Makes the chip's scale the one that {@link #write} assumes, for these channels. */
  void initialise(int[] channels);

  void write(int channel, double volts);

  /** Whether the chip can be asked what it holds. */
  boolean answers();

  /** The voltage that a channel is set to, if the chip {@link #answers}. */
  double read(int channel);

  /** The voltage of one step of the code. */
  double step();
}
