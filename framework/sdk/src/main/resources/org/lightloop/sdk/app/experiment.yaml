# A small spiking network learns this application on the simulated diffractive bench.
version: 1

application:
  name: '@@name@@'
  directions: 4

model: {name: s2nn, layers: 2, window: 32, distance: 2.4cm}
pretrain: {samples: 2000, learning_rate: 0.05}
strategy:
  name: pat
  training: {samples: 1000}

bench:
  file: '@@examples@@/benches/diffractive-sim.yaml'
  devices:
    table: {window: 32, distance: 2.4cm}
