# The picture averaged down to 2 x 2 pixels, on Quick, Draw!, on a simulated bench.
#   ./lightloop run examples/encoders/direct-imaging.yaml --set data.path=FOLDER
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
  architecture: direct-imaging
  latent: 4

pretrain:
  samples: 100000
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
