# Rebuilds pictures from a trained encoder's latent vectors, with the decoder of Wang et al.
#   ./lightloop encode RUN --out latents.npz
#   ./lightloop run examples/reconstruction.yaml --set data.path=latents.npz
version: 1
seed: 1

application:
  name: reconstruction
  loss: ssim

model:
  name: backend
  hidden: [288, 863, 291]
  batch_norm: true
  activation: sigmoid
  output: sigmoid

pretrain:
  samples: 100000
  batch: 64
  learning_rate: 0.003
