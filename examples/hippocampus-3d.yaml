# A 3D U-Net on a simulated photonic chip, trained through the chip's emulator.
# data.path is the Medical Segmentation Decathlon's task 4: a folder with imagesTr and labelsTr.
# This is research software, not a medical device.
version: 1
seed: 1

data:
  path: data/hippocampus

application:
  name: segmentation
  patch: [32, 48, 32]
  window: [40, 56, 40]
  select_every: 200
  augment:
    flip: 0

model:
  name: photonic-unet
  unet:
    widths: [16, 32, 64]

# For an ideal chip. The electronic baseline gets these samples and the strategy's.
pretrain:
  samples: 400
  batch: 1
  learning_rate: 0.01
  schedule: one-cycle

strategy:
  name: dpe
  training:
    samples: 1000
    batch: 1
    learning_rate: 0.008

bench:
  file: benches/chip-sim.yaml
  seed: 1
