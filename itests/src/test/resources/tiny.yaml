# The quick start in miniature: every phase of BAT, in a second or two.
seed: 1
data: {path: set-by-the-test}
application:
  name: classification
  cases:
    train: {limit: 300}
    test: {limit: 100}
model: {name: s2nn, layers: 2, window: 32, distance: 2.4cm}
pretrain: {samples: 400, batch: 10, learning_rate: 0.05}
strategy:
  name: bat
  training: {samples: 300, batch: 10}
  prior: {samples: 40}
  sepn: {widths: [2, 2, 2], share: 0.25}
bench: {file: tiny-bench.yaml, seed: 1}
