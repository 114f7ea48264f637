# S3NN: six spiking layers name the ten Weizmann actions, adapted to a simulated bench by BAT.
# data.path is the file of silhouette masks, as .mat or .npz; see docs/video.md.
version: 1
seed: 1

data:
  path: data/weizmann/original_masks.npz

application:
  name: video
  people:
    test: [lyova, moshe, shahar]
  augment: {shift: 0.04, zoom: 0.15, mirror: true}

model:
  name: s3nn
  window: 96
  distance: 7.2cm
  region: 0.19
  logit_scale: 3

pretrain:
  samples: 30000
  batch: 20
  learning_rate: 0.12

strategy:
  name: bat
  prior: {samples: 1000}
  training: {samples: 12000, learning_rate: 0.05}
  sepn:
    widths: [2, 4, 8]
    share: 0.05

bench:
  file: benches/diffractive-sim.yaml
  seed: 1
