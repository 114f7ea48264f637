# A simulated bench with the paper's devices at their own sizes and pitches, out of line, with an
# SLM that is not linear and a DMD that keeps a frame rate. A run finds all that by calibration.
version: 1
name: diffractive-lab-sim
seed: 1
devices:
  table:
    driver: sim-diffractive-table
    # The beam lights this many SLM pixels each way. It must hold the model's window.
    window: 144
    distance: 7.2cm
    dmd: {size: [2560, 1600], pitch: 7.6um, offset: [83, -41], angle: 0.6}
    slm: {size: [1272, 1024], offset: [-57, 32], turns: 1.2, gamma: 1.15}
    # The lens before the sensor makes its pixels look this large.
    sensor: {size: [1280, 720], pitch: 7.8um, offset: [35, -18], angle: -1.1, mirrored: true}
  laser: {driver: sim-laser}
  dmd: {driver: sim-timed-dmd, frame_rate: 2000}
  slm: {driver: sim-slm}
  threshold: {driver: sim-threshold-light}
  sensor: {driver: sim-event-sensor}
