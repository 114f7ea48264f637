# A 2D U-Net on a simulated photonic chip, trained through the chip's emulator.
# data.path is the Medical Segmentation Decathlon's task 4: a folder with imagesTr and labelsTr.
# This is research software, not a medical device.
version: 1
seed: 1

data:
  path: data/hippocampus

application:
  name: segmentation
  patch: [48, 32]
  window: [56, 40]
  select_every: 6000
  augment:
    flip: 0

model:
  name: photonic-unet
  unet:
    widths: [16, 32, 64, 128]

# For an ideal chip. The electronic baseline gets these samples and the strategy's.
pretrain:
  samples: 12000
  batch: 16
  learning_rate: 0.01
  schedule: one-cycle

strategy:
  name: dpe
  training:
    samples: 36000
    batch: 16
    learning_rate: 0.008

bench:
  file: benches/chip-sim.yaml
  seed: 1
