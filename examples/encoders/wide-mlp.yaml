# The wide optical MLP, 10000-200-4, on Quick, Draw! It needs no bench.
#   ./lightloop run examples/encoders/wide-mlp.yaml --set data.path=FOLDER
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
  architecture: wide-mlp
  latent: 4
  # The tube's full gain. At the paper's, thin strokes stay on the straight part of its curve.
  drive: 5

pretrain:
  samples: 300000
  batch: 128
  learning_rate: 0.02
  weight_decay: 0.01
  averaging: 0.2
