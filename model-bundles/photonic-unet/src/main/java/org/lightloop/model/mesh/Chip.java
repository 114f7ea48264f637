package org.lightloop.model.mesh;

import org.lightloop.api.calibration.Calibration;
import org.lightloop.api.data.Floats;
import org.lightloop.api.model.BlockUnit;
import org.lightloop.api.model.ResponseTable;
import org.lightloop.api.model.Stage;
import org.lightloop.api.tensor.RunState;
import org.lightloop.compute.mesh.ButterflyMesh;
import org.lightloop.compute.mesh.IdealChip;

/** The chip as a network knows it: its design, its calibration, and which voltages are deployed. */
final class Chip implements BlockUnit {
  private static final int SERIES = 128;

  private final ResponseTable ideal;
  private final ResponseTable calibrated;
  private final ResponseTable uncalibrated;
  private final ChipRig rig;
  private final ChipPhysics physics;
  private final Floats usesCalibration;

  Chip(
      ButterflyMesh.Transform outputMesh,
      ButterflyMesh.Transform inputMesh,
      Calibration lookup,
      RunState state) {
    calibrated = LookupCalibrator.table(lookup, LookupCalibrator.CALIBRATED);
    uncalibrated = LookupCalibrator.table(lookup, LookupCalibrator.UNCALIBRATED);
    IdealChip design =
        new IdealChip(new ButterflyMesh(outputMesh, size()), new ButterflyMesh(inputMesh, size()));
    ideal = design.table(calibrated.levels());
    rig = new ChipRig(new VoltageMap(Heaters.from(lookup)));
    physics = new ChipPhysics(design, rig.map());
    usesCalibration = state.array("calibrated", 1).floats();
  }

  int size() {
    return calibrated.size();
  }

  ChipRig rig() {
    return rig;
  }

  ResponseTable ideal() {
    return ideal;
  }

  /** The measured table of the voltages that are deployed. */
  ResponseTable deployed() {
    return isCalibrated() ? calibrated : uncalibrated;
  }

  /** The deployed voltages, as they were when the chip was calibrated. */
  VoltageMap voltages() {
    return isCalibrated() ? rig.map() : new VoltageMap(Heaters.ideal(size()));
  }

  /** The deployed voltages and the light as they are now. */
  Recalibration recalibrate(ChipBench bench) {
    Recalibration now = Recalibration.measure(bench, rig.map());
    return isCalibrated() ? now : now.uncorrected();
  }

  private boolean isCalibrated() {
    return usesCalibration.get(0) != 0;
  }

  @Override
  public ResponseTable measured() {
    return calibrated;
  }

  @Override
  public void deployCalibrated() {
    usesCalibration.set(0, 1);
  }

  @Override
  public Stage probe() {
    return new Probe(rig, physics.design(), SERIES);
  }

  @Override
  public int seriesLength() {
    return SERIES;
  }

  @Override
  public int physicalTerms() {
    return physics.terms();
  }

  @Override
  public float[] fitPhysics(float[] settings, float[] responses) {
    return physics.fit(settings, responses);
  }

  @Override
  public float[] predict(float[] terms, float[] settings) {
    return physics.predict(terms, settings);
  }
}
