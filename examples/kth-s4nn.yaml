# S4NN on KTH's three hand actions. For the other three, the paper has two layers.
# data.path is a folder with the AVI files and 00sequences.txt; see docs/video.md.
# These settings are untuned: this example has not been trained on the whole set.
version: 1
seed: 1

data:
  path: data/kth

application:
  name: video
  actions: [boxing, handclapping, handwaving]
  augment: {shift: 0.04, zoom: 0.15, mirror: true}

model:
  name: s4nn
  codebook: one-vs-one
  logit_scale: 30
  window: 96
  distance: 7.2cm

pretrain:
  samples: 40000
  batch: 20
  learning_rate: 0.07

strategy:
  name: bat
  prior: {samples: 2000}
  training: {samples: 16000, learning_rate: 0.05}
  sepn:
    widths: [2, 4, 8]
    share: 0.05

bench:
  file: benches/diffractive-sim.yaml
  seed: 1
