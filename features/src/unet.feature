# The U-Nets, photonic and electronic.
fastcsv 40
org.lightloop.model.photonic.unet
