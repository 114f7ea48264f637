package org.lightloop.link;

import com.fazecast.jSerialComm.SerialPort;
import com.fazecast.jSerialComm.SerialPortInvalidPortException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.lightloop.api.device.DeviceException;

/** A serial port with 8 data bits, no parity and one stop bit, locked against other programs. */
public final class SerialLink implements Link {
  /** A native read cannot be interrupted, so it waits only this long. */
  private static final int SLICE_MILLIS = 100;

  private final String name;
  private final SerialPort port;

  /** The {@code name} is a path such as {@code /dev/ttyUSB0}, or {@code COM3}. */
  public SerialLink(String name, int baud, boolean rtsCts) {
    this.name = name;
    // For a missing path, jSerialComm would open the file of the same name in /dev.
    if (name.startsWith("/") && !Files.exists(Path.of(name))) {
      throw new DeviceException("there is no serial port " + name + "; is it plugged in?");
    }
    SerialLibrary.load();
    try {
      port = SerialPort.getCommPort(name);
    } catch (SerialPortInvalidPortException e) {
      throw new DeviceException("there is no serial port " + name + "; is it plugged in?", e);
    }
    port.setComPortParameters(baud, 8, SerialPort.ONE_STOP_BIT, SerialPort.NO_PARITY);
    port.setFlowControl(
        rtsCts
            ? SerialPort.FLOW_CONTROL_RTS_ENABLED | SerialPort.FLOW_CONTROL_CTS_ENABLED
            : SerialPort.FLOW_CONTROL_DISABLED);
    port.setComPortTimeouts(SerialPort.TIMEOUT_READ_SEMI_BLOCKING, SLICE_MILLIS, 0);
    if (!port.openPort()) {
      throw new DeviceException(
          "cannot open the serial port %s (system error %s); another program may hold it, or this user may need the group dialout"
              .formatted(name, port.getLastErrorCode()));
    }
    SerialLibrary.opened(port);
  }

  /** Also works on an interrupted thread, so that a cancelled move can still be stopped. */
  @Override
  public synchronized void write(byte[] bytes) {
    // A write to a full buffer would block in native code for good.
    if (port.bytesAwaitingWrite() > 1024) {
      throw new DeviceException("the instrument on " + name + " takes no data");
    }
    if (port.writeBytes(bytes, bytes.length) != bytes.length) {
      throw lost();
    }
  }

  @Override
  public int read(byte[] into, Deadline deadline) {
    int count;
    do {
      Deadline.requireNotCancelled();
      count = port.readBytes(into, into.length);
      if (count < 0 || (count == 0 && port.bytesAvailable() < 0)) {
        throw lost();
      }
    } while (count == 0 && !deadline.hasPassed());
    return count;
  }

  @Override
  public boolean hasInput() {
    return port.bytesAvailable() > 0;
  }

  @Override
  public synchronized void close() {
    port.closePort();
    SerialLibrary.closed(port);
  }

  private DeviceException lost() {
    return new DeviceException("lost the serial port " + name + "; was it unplugged?");
  }
}
