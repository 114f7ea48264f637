# Drivers of wired instruments: stages, DACs, power meters, lasers and supplies.
org.lightloop.device.kdc101
org.lightloop.device.dac
org.lightloop.device.scpi
