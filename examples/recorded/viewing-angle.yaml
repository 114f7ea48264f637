# The angle of a known sign, learnt on even degrees and tested on odd ones.
# Needs the recordings of Wang et al. (docs/applications.md): --set data.path=FOLDER
version: 1
seed: 1

application:
  name: angle-regression
  per_class: true
  cases:
    train: {file: Full_Data_RealScene_Nonlinear_retrain.npz, inputs: data_fc2, sweep: 89, rows: "0::2"}
    test: {rows: "1::2"}

model:
  name: backend
  hidden: [50, 100]
  separate_outputs: true

pretrain:
  samples: 600000
  batch: 100
  learning_rate: 0.01
