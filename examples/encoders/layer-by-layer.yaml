# The 1600-36-4 encoder of Wang et al. on Quick, Draw!, adapted layer by layer to a simulated bench.
#   ./lightloop run examples/encoders/layer-by-layer.yaml --set data.path=FOLDER
# FOLDER has one .ndjson or .npy file for each class.
version: 1
seed: 1

application:
  name: classification
  cases:
    # All other drawings train.
    test: {rows: "300:350"}
  augment: {shift: 0.05, zoom: 0.04, mirror: true}

model:
  name: incoherent-encoder
  architecture: nonlinear
  latent: 4
  # The intensifier's scatter is new in every frame, so the mean of 16 has a quarter of it.
  frames: 16
  second_rate: 0.25

# The tube's full gain, so that a few lit pixels reach the bend of its curve.
calibration:
  intensifier: {volts: 5.3, cover: 0.07}

pretrain:
  samples: 1000000
  batch: 256
  learning_rate: 0.08
  weight_decay: 0.01
  averaging: 0.2

strategy:
  name: layer-by-layer
  training: {samples: 300000, batch: 256, learning_rate: 0.01}

bench:
  file: ../benches/encoder-sim.yaml
  seed: 1
