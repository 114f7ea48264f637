# Drivers of displays and cameras: SLMs, LCDs, DMDs and frame cameras.
org.lightloop.device.monitor
org.lightloop.device.alp
org.lightloop.device.aravis
org.lightloop.device.pvcam
