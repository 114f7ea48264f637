# This model on MNIST, adapted to the simulated photonic chip by physics-aware training.
version: 1

data: {path: '@@examples@@/data/mnist'}
application:
  name: classification
  cases: {train: {limit: 2000}, test: {limit: 500}}

model:
  name: '@@name@@'
  width: 32
pretrain: {samples: 10000, learning_rate: 0.01}
strategy:
  name: pat
  training: {samples: 2000, learning_rate: 0.005}

bench:
  file: '@@examples@@/benches/chip-sim.yaml'
