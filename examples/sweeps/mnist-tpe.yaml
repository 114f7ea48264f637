# Tunes the quick start by TPE. A trial gets the full pre-training only if a short one went well.
#   lightloop sweep examples/sweeps/mnist-tpe.yaml
experiment: ../mnist-bat.yaml
search: {method: tpe, trials: 20}
set: {data.validation: 0.1}
vary:
  pretrain.learning_rate: 0.005..0.2 log
  model.layers: [3, 4, 5]
early_stopping: {key: pretrain.samples, budgets: [5000, 40000], patience: 8}
