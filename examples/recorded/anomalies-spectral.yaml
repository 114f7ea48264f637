# Doublets among single cells, by the spectral clustering of the paper.
# Needs the recordings of Wang et al. (docs/applications.md): --set data.path=FOLDER
version: 1
seed: 1

application:
  name: anomaly-detection
  method: spectral
  first_component_divisor: 15
  cases:
    train: {file: Train_Data_Cell_Nonlinear_with_anomaly.npz}
    test: {file: Test_Data_Cell_Nonlinear_with_anomaly.npz}

model:
  name: identity
