# The spiking diffractive network and its simulated bench.
fastcsv 40
org.lightloop.device.sim.diffractive.table
org.lightloop.device.sim.diffractive
org.lightloop.model.spiking.diffractive
org.lightloop.device.prophesee
