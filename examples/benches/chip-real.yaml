# The 4 x 4 butterfly chip of Yang et al., with its 40-channel DAC on a Raspberry Pi.
# It has never been run on them. The paper names neither the DAC's chip nor the meters, so those,
# the channels and the ports are placeholders: docs/hardware.md says how to find yours.
# The lasers are switched by hand, so no safe state turns them off.
version: 1
name: chip-real
devices:
  heaters:
    driver: ad5370
    agent: pi
    spi: {device: /dev/spidev0.0}
    reference: 3
    channels: [0, 1, 2, 3]
    volts: {max: 3}
    settle: 5ms
    limits: {volts: {min: 0, max: 3}}

  # Four more outputs of the same DAC. Their amplifiers must make 0 V dark and 1 V open.
  modulators:
    driver: ad5370
    agent: pi
    spi: {device: /dev/spidev0.0}
    reference: 3
    channels: [8, 9, 10, 11]
    volts: {max: 1}
    limits: {volts: {min: 0, max: 1}}

  # One power meter for each output.
  detectors:
    driver: scpi-power-meter
    address:
      - usbtmc:///dev/usbtmc0
      - usbtmc:///dev/usbtmc1
      - usbtmc:///dev/usbtmc2
      - usbtmc:///dev/usbtmc3
    wavelength: 1550nm
