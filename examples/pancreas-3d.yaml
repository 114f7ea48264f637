# The paper's 3D U-Net on a simulated photonic chip.
# data.path is the NIH Pancreas-CT set: a DICOM folder and a NIfTI label for each patient.
# The schedule is the paper's 100 epochs, and takes days on a small machine. It is not tuned.
# This is research software, not a medical device.
version: 1
seed: 1

data:
  path: data/pancreas

application:
  name: segmentation
  resize: [128, 256, 256]
  ct_window: [-100, 240]
  patch: [32, 64, 64]
  select_every: 3584

model:
  name: photonic-unet
  unet:
    widths: [16, 32, 64, 128, 256]

# For an ideal chip. The electronic baseline gets these samples and the strategy's.
pretrain:
  samples: 179200
  batch: 2
  learning_rate: 0.003
  schedule: one-cycle

strategy:
  name: dpe
  training:
    samples: 179200
    batch: 2
    learning_rate: 0.002

bench:
  file: benches/chip-sim.yaml
  seed: 1
