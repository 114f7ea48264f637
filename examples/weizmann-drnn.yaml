# The baseline for S3NN: a recurrent diffractive layer with an electronic read-out, adapted by BAT.
# data.path is the file of silhouette masks, as .mat or .npz; see docs/video.md.
version: 1
seed: 1

data:
  path: data/weizmann/original_masks.npz

application:
  name: video
  people:
    test: [lyova, moshe, shahar]
  stacks: {kind: frames, frames: 5, every: 3}
  augment: {shift: 0.04, zoom: 0.15, mirror: true}

model:
  name: drnn
  window: 96
  distance: 7.2cm
  readout: 16

pretrain:
  samples: 30000
  batch: 20
  learning_rate: 0.07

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
