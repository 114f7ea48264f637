# The 1600-36-4 encoder of Wang et al. on Quick, Draw!, adapted layer by layer to a simulated bench.
#   ./lightloop run examples/quickdraw-encoder.yaml --set data.path=FOLDER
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
  # Chosen on validation cases. The paper's backend is linear: model.backend=[].
  backend: [128, 128]

# The tube's full gain, so that a few lit pixels reach the bend of its curve.
calibration:
  intensifier: {volts: 5.3, cover: 0.07}

pretrain:
  samples: 1500000
  batch: 128
  learning_rate: 0.02
  weight_decay: 0.01
  averaging: 0.2

strategy:
  name: layer-by-layer
  training: {samples: 100000, batch: 256, learning_rate: 0.003}

bench:
  file: benches/encoder-sim.yaml
  seed: 1
