# A four-layer spiking diffractive network on MNIST, adapted to a simulated bench by BAT.
version: 1
seed: 1

data:
  path: data/mnist

application:
  name: classification
  augment: {shift: 0.04}

model:
  name: s2nn
  layers: 4
  window: 96
  distance: 7.2cm
  region: 0.15

pretrain:
  samples: 40000
  batch: 20
  learning_rate: 0.07

strategy:
  name: bat
  prior: {samples: 1000}
  training: {samples: 12000, learning_rate: 0.05}
  # Narrow error networks on a part of the batches keep the run short.
  sepn:
    widths: [2, 4, 8]
    share: 0.05

bench:
  file: benches/diffractive-sim.yaml
  seed: 1
