# A small spiking diffractive network for docs/first-experiment.md. It runs in seconds.
version: 1
seed: 1

data:
  path: data/mnist

application:
  name: classification
  cases:
    test: {limit: 1000}

model:
  name: s2nn
  layers: 2
  window: 48
  distance: 3.6cm
  region: 0.15

pretrain:
  samples: 12000
  learning_rate: 0.07

# Physics-aware training: measured values forward, the twin's gradients backward.
strategy:
  name: pat
  training: {samples: 4000, learning_rate: 0.05}

bench:
  file: benches/diffractive-sim.yaml
  seed: 1
  devices:
    table: {window: 48, distance: 3.6cm}
