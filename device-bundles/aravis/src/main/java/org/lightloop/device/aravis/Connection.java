package org.lightloop.device.aravis;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.net.DatagramSocket;
import java.net.Inet4Address;
import java.net.InetSocketAddress;
import java.util.function.Consumer;
import java.util.function.Function;
import org.lightloop.api.device.DeviceException;
import org.lightloop.imaging.NativeLibrary;

/** Control of one camera: its GenICam features, with each {@code GError} as an exception. */
final class Connection {
  private static final String INSTALL =
      "Aravis 0.8.22 or later (on Debian, libaravis-0.8-0), or set 'library' to where it is";
  private static final int CONTROL_PORT = 3956;
  private static final int ERROR_TEXT_OFFSET = 8;

  /** An integer feature's values: {@code min}, and steps from there up to {@code max}. */
  record Steps(int min, int max, int step) {}

  private final Aravis arv;
  private final Aravis.Glib glib;
  private final Aravis.Gobject objects;
  private final MemorySegment device;
  private final MemorySegment camera;

  Connection(AravisSettings settings) {
    String library = settings.libraryName();
    arv = bind(Aravis.class, "arv_", library);
    // Windows looks for a function only in the library that is named, not in those that it loaded.
    boolean apart = library.endsWith(".dll");
    glib = bind(Aravis.Glib.class, "g_", apart ? "libglib-2.0-0.dll" : library);
    objects = bind(Aravis.Gobject.class, "g_", apart ? "libgobject-2.0-0.dll" : library);
    Aravis.Gio gio = bind(Aravis.Gio.class, "g_", apart ? "libgio-2.0-0.dll" : library);
    device =
        settings
            .address()
            .map(address -> connect(gio, address))
            .orElseGet(() -> connect(settings.usb()));
    try {
      camera = get("read the camera's description", e -> arv.cameraNewWithDevice(device, e));
    } catch (DeviceException e) {
      release(device);
      throw e;
    }
    arv.cameraSetRangeCheckPolicy(camera, Aravis.CHECK_RANGES);
  }

  Aravis functions() {
    return arv;
  }

  MemorySegment camera() {
    return camera;
  }

  boolean has(String feature) {
    return get("look for " + feature, e -> arv.cameraIsFeatureAvailable(camera, feature, e)) != 0;
  }

  boolean offers(String feature, String entry) {
    return get(
            "look for " + entry,
            e -> arv.cameraIsEnumerationEntryAvailable(camera, feature, entry, e))
        != 0;
  }

  String text(String feature) {
    return get("read " + feature, e -> arv.cameraGetString(camera, feature, e));
  }

  long number(String feature) {
    return get("read " + feature, e -> arv.cameraGetInteger(camera, feature, e));
  }

  /** In the camera's own unit; 0 if it has none. */
  double gain() {
    boolean adjustable = get("look for the gain", e -> arv.cameraIsGainAvailable(camera, e)) != 0;
    return adjustable ? get("read the gain", e -> arv.cameraGetGain(camera, e)) : 0;
  }

  Steps steps(String feature) {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment min = arena.allocate(ValueLayout.JAVA_LONG);
      MemorySegment max = arena.allocate(ValueLayout.JAVA_LONG);
      String what = "read the range of " + feature;
      run(what, e -> arv.cameraGetIntegerBounds(camera, feature, min, max, e));
      long step = get(what, e -> arv.cameraGetIntegerIncrement(camera, feature, e));
      return new Steps(
          Math.clamp(min.get(ValueLayout.JAVA_LONG, 0), 0, Short.MAX_VALUE),
          Math.clamp(max.get(ValueLayout.JAVA_LONG, 0), 0, Short.MAX_VALUE),
          Math.clamp(step, 1, Short.MAX_VALUE));
    }
  }

  /** Sets a feature of any type from {@code Name=Value}. */
  void set(String assignment) {
    run("set " + assignment, e -> arv.deviceSetFeaturesFromString(device, assignment, e));
  }

  /** Calls a function whose last argument is a {@code GError**}. */
  <T> T get(String what, Function<MemorySegment, T> function) {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment slot = arena.allocate(ValueLayout.ADDRESS);
      T result = function.apply(slot);
      MemorySegment error = slot.get(ValueLayout.ADDRESS, 0);
      if (error.address() == 0) {
        return result;
      }
      String reason =
          NativeLibrary.text(
              error
                  .reinterpret(ERROR_TEXT_OFFSET + ValueLayout.ADDRESS.byteSize())
                  .get(ValueLayout.ADDRESS, ERROR_TEXT_OFFSET));
      glib.errorFree(error);
      throw new DeviceException("could not " + what + ": " + reason);
    }
  }

  void run(String what, Consumer<MemorySegment> function) {
    get(
        what,
        error -> {
          function.accept(error);
          return error;
        });
  }

  void release(MemorySegment object) {
    objects.objectUnref(object);
  }

  void close() {
    release(camera);
    release(device);
  }

  private static <T> T bind(Class<T> functions, String prefix, String library) {
    return NativeLibrary.bind(
        functions, name -> prefix + NativeLibrary.snakeCase(name), library, INSTALL);
  }

  private MemorySegment connect(AravisSettings.Usb usb) {
    String product = usb.product().orElseThrow();
    String serial = usb.serial().orElseThrow();
    return get(
        "open the " + product + " " + serial + " on USB",
        e -> arv.uvDeviceNew(usb.vendor(), product, serial, e));
  }

  private MemorySegment connect(Aravis.Gio gio, String address) {
    InetSocketAddress target = new InetSocketAddress(Inet4Address.ofLiteral(address), CONTROL_PORT);
    MemorySegment local = gio.inetAddressNewFromString(interfaceTowards(target));
    MemorySegment remote = gio.inetAddressNewFromString(target.getAddress().getHostAddress());
    try {
      MemorySegment opened =
          get("reach a camera at " + address, e -> arv.gvDeviceNew(local, remote, e));
      if (arv.gvDeviceIsController(opened) == 0) {
        release(opened);
        throw new DeviceException("another program or role controls the camera at " + address);
      }
      arv.gvDeviceSetStreamOptions(opened, Aravis.ORDINARY_SOCKET);
      return opened;
    } finally {
      release(local);
      release(remote);
    }
  }

  /** Connecting a datagram socket consults the routing table, and sends nothing. */
  private static String interfaceTowards(InetSocketAddress camera) {
    try (DatagramSocket socket = new DatagramSocket()) {
      socket.connect(camera);
      return socket.getLocalAddress().getHostAddress();
    } catch (IOException e) {
      throw new DeviceException("no network leads to " + camera.getHostString(), e);
    }
  }
}
