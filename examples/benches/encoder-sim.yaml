# The standard simulated encoder bench. Its errors are drawn from the seed.
version: 1
name: encoder-sim
seed: 1
devices:
  table: {driver: sim-encoder-table}
  light: {driver: sim-threshold-light}
  dmd: {driver: sim-dmd}
  lcd1: {driver: sim-slm}
  monitor1: {driver: sim-camera}
  # Above 5.5 V, a bright picture can destroy the tube.
  intensifier: {driver: sim-intensifier, limits: {volts: {min: 0, max: 5.3}}}
  monitor2: {driver: sim-camera}
  lcd2: {driver: sim-slm}
  camera: {driver: sim-camera}
  lamp: {driver: sim-threshold-light}
  turntable: {driver: sim-positioner, limits: {position: {min: 0, max: 90}}}
  changer: {driver: sim-positioner, limits: {position: {min: 0, max: 7}}}
