# The standard simulated 4 x 4 butterfly chip. Its errors are drawn from the seed.
version: 1
name: chip-sim
seed: 1
devices:
  table: {driver: sim-chip-table}
  heaters: {driver: sim-dac, limits: {volts: {min: 0, max: 3}}}
  modulators: {driver: sim-modulators, limits: {volts: {min: 0, max: 1}}}
  detectors: {driver: sim-photodetectors}
