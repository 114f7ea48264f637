package org.lightloop.device.sim.chip.table;

/** Lets a test compare a calibration with the truth, which the product cannot see. */
public final class HiddenFigures {
  private final Circuit circuit;

  public HiddenFigures(ChipSettings settings, long seed) {
    circuit = new Circuit(settings, seed);
  }

  public double alpha(int attenuator) {
    return circuit.attenuators().get(attenuator).alpha();
  }

  public double phi0(int attenuator) {
    return circuit.attenuators().get(attenuator).phi0();
  }
}
