# The spiking paper's S2NN at its own size, on all of MNIST, adapted to a simulated bench by BAT.
# Get the data first: lightloop data fetch mnist --out examples/data/mnist-full
version: 1
seed: 1

data:
  path: data/mnist-full

application:
  name: classification
  augment: {shift: 0.04}

model:
  name: s2nn
  layers: 4
  window: 400
  distance: 30cm
  region: 0.15

pretrain:
  samples: 120000
  batch: 20
  learning_rate: 0.07

strategy:
  name: bat
  prior: {samples: 1000}
  training: {samples: 15000, learning_rate: 0.04}
  sepn:
    widths: [2, 4, 8]
    crop: 96
    share: 0.02

bench:
  file: benches/diffractive-paper-sim.yaml
  seed: 1
