# A four-layer spiking diffractive network on MNIST, adapted to a simulated bench by BAT.
version: 1
seed: 1

data:
  path: data/mnist

application:
  name: classification

model:
  name: s2nn
  layers: 4
  window: 96
  distance: 7.2cm

pretrain:
  samples: 40000
  batch: 20
  learning_rate: 0.05

strategy:
  name: bat
  training:
    samples: 8000
  # Narrow error networks on a part of the batches keep the run short.
  sepn:
    widths: [2, 4, 8]
    share: 0.1

bench:
  file: benches/diffractive-sim.yaml
  seed: 1
