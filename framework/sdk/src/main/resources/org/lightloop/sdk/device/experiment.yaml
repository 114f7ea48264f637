# A small spiking network on the simulated diffractive bench, with this driver for its lamp.
version: 1

data: {path: '@@examples@@/data/mnist'}
application:
  name: classification
  cases: {train: {limit: 1000}, test: {limit: 200}}

model: {name: s2nn, layers: 2, window: 48, distance: 3.6cm, region: 0.15}
pretrain: {samples: 5000, learning_rate: 0.1}
strategy:
  name: pat
  training: {samples: 2000, learning_rate: 0.05}

bench:
  file: '@@examples@@/benches/diffractive-sim.yaml'
  devices:
    table: {window: 48, distance: 3.6cm}
    threshold: {driver: '@@name@@', settle: 1ms}
