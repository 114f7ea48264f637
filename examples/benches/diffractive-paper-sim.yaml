# The standard simulated diffractive bench, with the spiking paper's geometry.
version: 1
name: diffractive-paper-sim
seed: 1
devices:
  table: {driver: sim-diffractive-table, window: 400, distance: 30cm}
  dmd: {driver: sim-dmd}
  slm: {driver: sim-slm}
  threshold: {driver: sim-threshold-light}
  sensor: {driver: sim-event-sensor}
