# Doublets among single cells, as the places where new cases outnumber known ones.
# Needs the recordings of Wang et al. (docs/applications.md): --set data.path=FOLDER
version: 1
seed: 1

application:
  name: anomaly-detection
  method: surplus
  false_alarms: 0.15
  cases:
    train: {file: Train_Data_Cell_Nonlinear_with_anomaly.npz}
    test: {file: Test_Data_Cell_Nonlinear_with_anomaly.npz}

model:
  name: identity
