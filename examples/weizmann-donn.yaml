# The baseline for S4NN: one plain diffractive layer over the whole window, adapted by BAT.
# data.path is the file of silhouette masks, as .mat or .npz; see docs/video.md.
version: 1
seed: 1

data:
  path: data/weizmann/original_masks.npz

application:
  name: video
  actions: [bend, jack, wave2]
  people:
    test: [lyova, moshe, shahar]
  augment: {shift: 0.04, zoom: 0.15, mirror: true}

model:
  name: s2nn
  layers: 1
  window: 96
  distance: 7.2cm
  region: 0.25
  logit_scale: 5

pretrain:
  samples: 10000
  batch: 20
  learning_rate: 0.07

strategy:
  name: bat
  prior: {samples: 2000}
  training: {samples: 6000, learning_rate: 0.05}
  sepn:
    widths: [2, 4, 8]
    share: 0.05

bench:
  file: benches/diffractive-sim.yaml
  seed: 1
