package org.lightloop.device.pvcam;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.List;
import java.util.Optional;
import org.lightloop.api.BadInputException;
import org.lightloop.api.device.DeviceException;

/** An open camera and its parameters. */
final class OpenCamera {
  private final Session session;
  private final String name;
  private final short handle;
  private final MemorySegment value;

  /** Opens the named camera, or the only one. */
  OpenCamera(Session session, Optional<String> wanted, Arena arena) {
    this.session = session;
    List<String> names = session.cameras();
    if (names.isEmpty()) {
      throw new DeviceException("PVCAM finds no camera; check its power and its cable");
    } else if (wanted.isEmpty() && names.size() > 1) {
      throw new BadInputException("set 'camera' to one of " + String.join(", ", names));
    }
    name = wanted.orElse(names.getFirst());
    if (!names.contains(name)) {
      throw new DeviceException(
          "PVCAM has no camera " + name + ", only " + String.join(", ", names));
    }
    value = arena.allocate(256, Long.BYTES);
    session.call("open " + name, pl -> pl.camOpen(name, value, (short) 0));
    handle = value.get(ValueLayout.JAVA_SHORT, 0);
  }

  String name() {
    return name;
  }

  short handle() {
    return handle;
  }

  boolean has(int parameter) {
    return read(parameter, Pvcam.AVAILABLE).get(ValueLayout.JAVA_SHORT, 0) != 0;
  }

  /** For enumerations, and for parameters of 16 bits that are not negative. */
  int number(int parameter) {
    read(parameter, Pvcam.CURRENT);
    return isEnum(parameter)
        ? value.get(ValueLayout.JAVA_INT, 0)
        : value.get(ValueLayout.JAVA_CHAR, 0);
  }

  String text(int parameter) {
    return read(parameter, Pvcam.CURRENT).getString(0);
  }

  void set(String what, int parameter, int number) {
    if (isEnum(parameter)) {
      value.set(ValueLayout.JAVA_INT, 0, number);
    } else {
      value.set(ValueLayout.JAVA_SHORT, 0, (short) number);
    }
    session.call("set " + what + " to " + number, pl -> pl.setParam(handle, parameter, value));
  }

  void close() {
    session.call("close " + name, pl -> pl.camClose(handle));
  }

  private MemorySegment read(int parameter, short attribute) {
    value.fill((byte) 0);
    session.call(
        "read the parameter 0x" + Integer.toHexString(parameter),
        pl -> pl.getParam(handle, parameter, attribute, value));
    return value;
  }

  private static boolean isEnum(int parameter) {
    return parameter >>> 24 == Pvcam.ENUM_TYPE;
  }
}
