# One optical convolution before the wide MLP, on Quick, Draw! It needs no bench.
#   ./lightloop run examples/encoders/cnn1.yaml --set data.path=FOLDER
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
  architecture: cnn1
  side: 28
  latent: 4

pretrain:
  samples: 100000
  batch: 64
  learning_rate: 0.02
  weight_decay: 0.01
  averaging: 0.2
