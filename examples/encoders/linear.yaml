# One optical layer, 1600-4, on Quick, Draw!, on a simulated bench.
#   ./lightloop run examples/encoders/linear.yaml --set data.path=FOLDER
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
  architecture: linear
  latent: 4
  # As in quickdraw-encoder.yaml, so that the two can be compared.
  whiten: true
  frames: 32
  noise: 0.006

pretrain:
  samples: 1500000
  batch: 256
  learning_rate: 0.04
  weight_decay: 0.01

strategy:
  name: layer-by-layer
  training: {samples: 100000, batch: 256, learning_rate: 0.003}

bench:
  file: ../benches/encoder-sim.yaml
  seed: 1
