# Eight speed limits from the two outputs of the real nonlinear encoder.
# Needs the recordings of Wang et al. (docs/applications.md): --set data.path=FOLDER
version: 1
seed: 1

application:
  name: classification
  cases:
    train: {file: Speedsign_nonlinear.npz, inputs: train_fc2}
    # The test array has all 89 angles of each sign; only every fourth was kept from training.
    test: {inputs: test_fc2, sweep: 89, rows: "0:88:4"}

model:
  name: backend
  hidden: [40]

pretrain:
  samples: 4000000
  batch: 100
  learning_rate: 0.05
