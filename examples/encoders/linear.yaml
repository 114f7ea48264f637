# One optical layer, 1600-4, on Quick, Draw!, on a simulated bench.
#   ./lightloop run examples/encoders/linear.yaml --set data.path=FOLDER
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
  architecture: linear
  latent: 4
  # As in quickdraw-encoder.yaml, so that the two can be compared.
  frames: 16

pretrain:
  samples: 1000000
  batch: 256
  learning_rate: 0.05
  weight_decay: 0.01
  averaging: 0.2

strategy:
  name: layer-by-layer
  training: {samples: 100000, batch: 256, learning_rate: 0.003}

bench:
  file: ../benches/encoder-sim.yaml
  seed: 1
