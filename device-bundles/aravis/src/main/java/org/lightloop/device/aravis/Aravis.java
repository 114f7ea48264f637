package org.lightloop.device.aravis;

import java.lang.foreign.MemorySegment;

/**
 * The functions of Aravis 0.8, without their prefix. {@code arv_camera_new} is left out on purpose:
 * when an address does not answer, it broadcasts a search on every network interface.
 */
interface Aravis {
  /** GLib's functions, which are loaded with Aravis. */
  interface Glib {
    void errorFree(MemorySegment error);
  }

  /** GObject's. */
  interface Gobject {
    void objectUnref(MemorySegment object);
  }

  /** Gio's. */
  interface Gio {
    MemorySegment inetAddressNewFromString(String address);
  }

  int ORDINARY_SOCKET = 1;
  int CHECK_RANGES = 1;

  MemorySegment gvDeviceNew(MemorySegment local, MemorySegment address, MemorySegment error);

  MemorySegment uvDeviceNew(String vendor, String product, String serial, MemorySegment error);

  void gvDeviceSetStreamOptions(MemorySegment device, int options);

  int gvDeviceIsController(MemorySegment device);

  int deviceSetFeaturesFromString(MemorySegment device, String features, MemorySegment error);

  MemorySegment cameraNewWithDevice(MemorySegment device, MemorySegment error);

  void cameraSetRangeCheckPolicy(MemorySegment camera, int policy);

  int cameraIsFeatureAvailable(MemorySegment camera, String feature, MemorySegment error);

  int cameraIsEnumerationEntryAvailable(
      MemorySegment camera, String feature, String entry, MemorySegment error);

  String cameraGetString(MemorySegment camera, String feature, MemorySegment error);

  long cameraGetInteger(MemorySegment camera, String feature, MemorySegment error);

  long cameraGetIntegerIncrement(MemorySegment camera, String feature, MemorySegment error);

  void cameraGetIntegerBounds(
      MemorySegment camera,
      String feature,
      MemorySegment min,
      MemorySegment max,
      MemorySegment error);

  void cameraGetExposureTimeBounds(
      MemorySegment camera, MemorySegment min, MemorySegment max, MemorySegment error);

  void cameraSetExposureTime(MemorySegment camera, double micros, MemorySegment error);

  int cameraIsGainAvailable(MemorySegment camera, MemorySegment error);

  double cameraGetGain(MemorySegment camera, MemorySegment error);

  void cameraSetTrigger(MemorySegment camera, String source, MemorySegment error);

  void cameraSoftwareTrigger(MemorySegment camera, MemorySegment error);

  int cameraGetPayload(MemorySegment camera, MemorySegment error);

  MemorySegment cameraCreateStream(
      MemorySegment camera, MemorySegment callback, MemorySegment data, MemorySegment error);

  void cameraStartAcquisition(MemorySegment camera, MemorySegment error);

  void cameraStopAcquisition(MemorySegment camera, MemorySegment error);

  MemorySegment bufferNew(long bytes, MemorySegment memory);

  void streamPushBuffer(MemorySegment stream, MemorySegment buffer);

  MemorySegment streamTimeoutPopBuffer(MemorySegment stream, long micros);

  int bufferGetStatus(MemorySegment buffer);

  long bufferGetFrameId(MemorySegment buffer);

  int bufferGetImageWidth(MemorySegment buffer);

  int bufferGetImageHeight(MemorySegment buffer);

  int bufferGetImagePixelFormat(MemorySegment buffer);

  MemorySegment bufferGetData(MemorySegment buffer, MemorySegment bytes);
}
