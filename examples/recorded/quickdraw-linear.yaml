# Quick, Draw! from the four outputs of the real linear encoder.
# Needs the recordings of Wang et al. (docs/applications.md): --set data.path=FOLDER
version: 1
seed: 1

application:
  name: classification
  cases:
    classes: [clock, chair, computer, eyeglasses, tent, snowflake, pants, hurricane, flower, crown]
    train: {file: Train_Data_QuickDraw_linear.npz}
    test: {file: Test_Data_QuickDraw_linear.npz}

model:
  name: backend
  hidden: [64, 64]  # [] and noise 0 give the linear backend of the paper
  noise: 0.15

pretrain:
  samples: 200000
  batch: 100
  learning_rate: 0.01
