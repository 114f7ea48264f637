# The simulated photonic chip, and the strategy that trains through its emulator.
org.lightloop.device.sim.chip.table
org.lightloop.device.sim.chip
org.lightloop.strategy.dpe
