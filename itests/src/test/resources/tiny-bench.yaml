name: tiny
seed: 1
devices:
  table: {driver: sim-diffractive-table, window: 32, distance: 2.4cm}
  dmd: {driver: sim-dmd}
  slm: {driver: sim-slm}
  threshold: {driver: sim-threshold-light}
  sensor: {driver: sim-event-sensor}
