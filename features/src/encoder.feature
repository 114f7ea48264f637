# The incoherent encoder and its simulated bench, whose DMD, LCDs and lights use the diffractive drivers.
org.lightloop.device.sim.encoder.table
org.lightloop.device.sim.diffractive
org.lightloop.device.sim.encoder
org.lightloop.model.encoder
