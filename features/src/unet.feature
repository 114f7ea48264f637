# The U-Nets, photonic and electronic.
org.lightloop.model.photonic.unet
