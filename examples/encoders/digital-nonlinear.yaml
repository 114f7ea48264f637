# The all-digital nonlinear baseline, 1600-36-4, on Quick, Draw! It needs no bench.
#   ./lightloop run examples/encoders/digital-nonlinear.yaml --set data.path=FOLDER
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
  architecture: digital-nonlinear
  latent: 4

pretrain:
  samples: 500000
  batch: 256
  learning_rate: 0.01
  weight_decay: 0.01
  averaging: 0.2
