# Accuracy against compression ratio for encoders of rising depth, as in figure 4 of Wang et al.
#   ./lightloop sweep examples/sweeps/compression.yaml --set data.path=FOLDER
version: 1
experiment: ../encoders/layer-by-layer.yaml

set:
  pretrain.samples: 150000
  pretrain.batch: 64
  pretrain.learning_rate: 0.02
  model.side: 28
  # Gives wide-mlp the tube's full gain, which the nonlinear encoder has on the bench.
  model.drive: 5
  bench.devices.table.side: 28

vary:
  model.architecture: [linear, nonlinear, wide-mlp, cnn1, cnn3]
  model.latent: [1, 2, 4, 8, 16]

# The paper only simulates the deeper encoders, so all are compared by their twins.
objective: {variant: ideal}

chart:
  x: model.latent
  series: model.architecture
  ratio: 784
  label: Compression ratio
