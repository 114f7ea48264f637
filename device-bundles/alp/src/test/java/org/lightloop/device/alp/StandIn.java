package org.lightloop.device.alp;

import java.lang.foreign.MemorySegment;

/** The controls of {@code alp_stand_in.c}. */
interface StandIn {
  void attach(int columns, int rows, int type, int pictures, int packedRowBytes, int lit);

  void cable(int stall, int unplug);

  void trigger();

  void failUploads(int code);

  int held();

  int isDark();

  int misuses();

  int pulses();

  int polarity();

  int edge();

  int timing(int which);

  int shownCount();

  MemorySegment shown();
}
