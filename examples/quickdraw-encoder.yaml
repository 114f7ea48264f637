# The 1600-36-4 encoder of Wang et al. on Quick, Draw!, adapted to a simulated bench by BAT.
#   ./lightloop run examples/quickdraw-encoder.yaml --set data.path=FOLDER
# FOLDER has one .ndjson or .npy file for each class.
# encoders/layer-by-layer.yaml follows the paper's protocol, with far fewer exposures.
version: 1
seed: 1

application:
  name: classification
  cases:
    # All other drawings train.
    test: {rows: "300:350"}
  augment: {shift: 0.03, zoom: 0.04, mirror: true, rotation: 8, stretch: 0.1, distortion: 0.04}

model:
  name: incoherent-encoder
  architecture: nonlinear
  latent: 4
  # The four readings rise and fall together. The classes are in their small differences.
  whiten: true
  # The intensifier's scatter is new in every frame, and would drown those differences.
  frames: 32
  noise: 0.006
  second_rate: 0.25

# The tube's full gain, so that a few lit pixels reach the bend of its curve.
calibration:
  intensifier: {volts: 5.3, cover: 0.07}

pretrain:
  samples: 2500000
  batch: 256
  learning_rate: 0.04
  weight_decay: 0.01

strategy:
  name: bat
  prior: {samples: 2000}
  training: {samples: 14000, batch: 64, learning_rate: 0.004}
  sepn: {share: 0}

bench:
  file: benches/encoder-sim.yaml
  seed: 1
