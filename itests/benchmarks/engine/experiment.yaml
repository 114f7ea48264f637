# Every step draws a digit, makes one measurement, and trains on it.
data: {path: ../../../examples/data/mnist}
application:
  name: classification
  cases:
    train: {limit: 300}
    test: {limit: 10}
model: {name: free}
pretrain: {samples: 0, batch: 1}
strategy:
  name: pat
  training: {batch: 1}
bench:
  name: free
  devices:
    dmd: {driver: free}
    sensor: {driver: free}
