# A small 3D U-Net on a simulated photonic chip, trained through the chip's emulator.
# Its scans are generated, so it needs no download and says nothing about real patients.
version: 1
seed: 1

application:
  name: segmentation
  phantoms: 50
  patch: [32, 32, 32]
  select_every: 100

model:
  name: photonic-unet
  unet:
    widths: [8, 16, 32]

# For an ideal chip. The electronic baseline gets these samples and the strategy's.
pretrain:
  samples: 300
  batch: 1
  learning_rate: 0.02
  schedule: one-cycle

strategy:
  name: dpe
  training:
    samples: 400
    batch: 1
    learning_rate: 0.008

bench:
  file: benches/chip-sim.yaml
  seed: 1
