# Reads eight speed-limit signs from 0 to 88 degrees through two outputs, on a simulated bench.
# It needs no data: the bench's own scene is captured, and every fourth degree is held out.
version: 1
seed: 1

application:
  name: speed-signs

model:
  name: incoherent-encoder
  source: scene
  latent: 2
  backend: [40]
  # The captures show the scene where it really is, so a little movement is enough.
  scene_augment: {shift: 0.01, zoom: 0.01}

calibration:
  intensifier: {volts: 5.3, cover: 0.07}

pretrain:
  samples: 500000
  batch: 128
  learning_rate: 0.03
  weight_decay: 0.01
  averaging: 0.2

strategy:
  name: layer-by-layer
  training: {samples: 50000, batch: 128, learning_rate: 0.003}

bench:
  file: benches/encoder-sim.yaml
  seed: 1
