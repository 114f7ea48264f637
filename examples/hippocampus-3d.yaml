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
  select_every: 250
  augment:
    flip: 0

model:
  name: photonic-unet
  unet:
    widths: [8, 16, 32]

# For an ideal chip. The electronic baseline gets these samples and the strategy's.
pretrain:
  samples: 500
  batch: 1
  learning_rate: 0.01
  schedule: one-cycle

strategy:
  name: dpe
  training:
    samples: 500
    batch: 1
    learning_rate: 0.005

bench:
  file: benches/chip-sim.yaml
  seed: 1
