# The instruments of Xu et al. It has never been run on them.
# Ports, screens and serial numbers are placeholders: docs/hardware.md says how to find yours.
# Each device is given whole, and a run finds the model's window on them by calibration.
# The laser (FISBA READYBeam, 520 nm) is switched by hand, so no safe state turns it off.
version: 1
name: diffractive-real
devices:
  # ViALUX V-9001. Its library is for Windows, so an agent serves it.
  dmd:
    driver: alp-dmd
    agent: dmd-pc
    region: {width: 2560, height: 1600}
    picture_time: 500us
    deadline: 2min

  # The panel has 1272 of the video mode's 1280 columns.
  slm:
    driver: monitor
    model: Hamamatsu X15223-16
    serial: LSH0000000
    screen: 1
    width: 1280
    height: 1024
    region: {width: 1272, height: 1024}
    # correction: CAL_LSH0000000_520nm.bmp

  # The Wordop HR-70-90W, on a controller with an input of 0 to 5 V. The paper names no supply.
  threshold:
    driver: scpi-led
    address: usbtmc:///dev/usbtmc0
    model: keysight-e36312a
    volts: {max: 5}
    amps: 0.02

  # Prophesee EVK4, whose software records to this named pipe.
  sensor:
    driver: prophesee
    address: /run/lab/events.raw
    width: 1280
    height: 720
