# The instruments of Wang et al. It has never been run on them.
# Serial numbers, ports, screens and regions are placeholders: docs/hardware.md says how to find yours.
# The paper names no supplies. Each of the three here is a unit of its own.
version: 1
name: encoder-real
devices:
  # The white LED (Thorlabs MNWHL4), on a driver with a control input of 0 to 5 V.
  light:
    driver: scpi-led
    address: usbtmc:///dev/usbtmc0
    model: keysight-e36312a
    volts: {max: 5}
    amps: 0.02

  # ViALUX V-650L. Its library is for Windows, so an agent serves it. Three mirrors along each of
  # the picture's 40 pixels; the picture time is that of the slowest camera.
  dmd:
    driver: alp-dmd
    agent: dmd-pc
    region: {x: 580, y: 340, width: 120, height: 120}
    picture_time: 50ms
    synch_delay: 100us
    deadline: 2min

  # Two Sony LCX029: 6 cells of 46 pixels, and 4 cells of 42.
  lcd1:
    driver: monitor
    model: Sony LCX029
    serial: first
    screen: 1
    width: 1024
    height: 768
    region: {x: 374, y: 246, width: 276, height: 276}
  lcd2:
    driver: monitor
    model: Sony LCX029
    serial: second
    screen: 2
    width: 1024
    height: 768
    region: {x: 428, y: 300, width: 168, height: 168}

  # Sees lcd1, with one tile for each of its pixels.
  monitor1:
    driver: aravis-camera
    usb: {product: acA4024-29um, serial: "40000001"}
    region: {x: 1184, y: 690, width: 1656, height: 1656}
    grid: {columns: 276, rows: 276, bits: 16}

  # The gain input of the Photek MCP125. Take the limit from your own tube's data sheet.
  intensifier:
    driver: scpi-supply
    address: usbtmc:///dev/usbtmc1
    model: keysight-e36312a
    volts: {max: 5.3, ramp: 5}
    amps: 0.01
    limits: {volts: {min: 0, max: 5.3}}

  # Sees the phosphor, with one tile for each neuron.
  monitor2:
    driver: aravis-camera
    usb: {product: acA3088-57um, serial: "40000002"}
    region: {x: 1244, y: 732, width: 600, height: 600}
    grid: {columns: 6, rows: 6, fill: 0.5, bits: 16}

  # Teledyne Prime 95B, with one tile for each output.
  camera:
    driver: pvcam-camera
    region: {x: 500, y: 500, width: 200, height: 200}
    grid: {columns: 4, rows: 4, fill: 0.5, bits: 16}

  # The rest is for the scene. Two green LEDs (Thorlabs M530L4), each on a driver.
  lamp:
    driver: scpi-led
    address: usbtmc:///dev/usbtmc2
    model: keysight-e36312a
    channels: [1, 2]
    volts: {max: 5}
    amps: 0.02
  # The rotation mount, on a KDC101.
  turntable:
    driver: kdc101
    port: /dev/ttyUSB0
    stage: prm1z8
    deadline: 2min
    limits: {position: {min: 0, max: 90}}
  # A PT1-Z8 on a KDC101, with the signs 3 mm apart.
  changer:
    driver: kdc101
    port: /dev/ttyUSB1
    stage: z8
    origin: 2
    scale: 3
    deadline: 2min
    limits: {position: {min: 0, max: 7}}
