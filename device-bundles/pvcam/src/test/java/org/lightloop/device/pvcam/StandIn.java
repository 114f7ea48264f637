package org.lightloop.device.pvcam;

import java.lang.foreign.MemorySegment;

/** The controls of {@code pvcam_stand_in.c}. */
interface StandIn {
  void detachAll();

  void attach(String name, int width, int height, int onlyMilliseconds);

  void cable(int stall, int unplug);

  void edge(int camera);

  void dropNext(int camera);

  MemorySegment scene(int camera);

  long exposureUs(int camera);

  int unread(int camera);

  int gain(int camera);

  int held();

  int misuses();

  void failNextClose();
}
