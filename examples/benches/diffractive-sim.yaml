# The standard simulated diffractive bench. Its errors are drawn from the seed.
version: 1
name: diffractive-sim
seed: 1
devices:
  table: {driver: sim-diffractive-table, window: 96, distance: 7.2cm}
  dmd: {driver: sim-dmd}
  slm: {driver: sim-slm}
  threshold: {driver: sim-threshold-light}
  sensor: {driver: sim-event-sensor}
