# S3NN on the six KTH actions, adapted to a simulated bench by BAT.
# data.path is a folder with the AVI files and 00sequences.txt; see docs/video.md.
# These settings are untuned: this example has not been trained on the whole set.
version: 1
seed: 1

data:
  path: data/kth

application:
  name: video
  # A runner crosses the frame in about a second.
  stacks: {frames: 12}
  augment: {shift: 0.04, zoom: 0.15, mirror: true}

model:
  name: s3nn
  window: 96
  distance: 7.2cm
  region: 0.19
  logit_scale: 3

pretrain:
  samples: 100000
  batch: 20
  learning_rate: 0.12

strategy:
  name: bat
  prior: {samples: 1000}
  training: {samples: 30000, learning_rate: 0.05}
  sepn:
    widths: [2, 4, 8]
    share: 0.05

bench:
  file: benches/diffractive-sim.yaml
  seed: 1
