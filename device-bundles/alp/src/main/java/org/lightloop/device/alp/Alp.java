package org.lightloop.device.alp;

import java.lang.foreign.MemorySegment;
import java.util.Map;

/** ALP-4's functions. Its {@code long} and its ids have 32 bits, and 0 means success. */
interface Alp {
  int DEFAULT = 0;

  int SERIAL = 2000;
  int FREE_PICTURES = 2003;
  int SYNCH_POLARITY = 2004;
  int TRIGGER_EDGE = 2005;
  int LEVEL_HIGH = 2006;
  int LEVEL_LOW = 2007;
  int EDGE_FALLING = 2008;
  int EDGE_RISING = 2009;
  int DMD_TYPE = 2021;
  int NO_DMD = 255;
  int HEIGHT = 2057;
  int WIDTH = 2058;

  int BINARY_MODE = 2104;
  int WITH_DARK_PHASE = 2105;
  int DATA_FORMAT = 2110;
  int BYTES_TOP_BIT = 0;
  int PACKED_TOP_ROW_FIRST = 2;
  int PICTURE_TIME = 2203;
  int ILLUMINATE_TIME = 2204;
  int LEAST_PICTURE_TIME = 2211;

  int PROJECTION_MODE = 2300;
  int MASTER = 2301;
  int SLAVE = 2302;
  int PROJECTION_STATE = 2400;
  int IDLE = 1201;

  int BAD_PARAMETER = 1005;

  Map<Integer, String> ERRORS =
      Map.ofEntries(
          Map.entry(1001, "the unit is not online; check its power and its USB cable"),
          Map.entry(1002, "the unit is not idle"),
          Map.entry(1003, "the unit is not available"),
          Map.entry(1004, "another program or role has the unit"),
          Map.entry(BAD_PARAMETER, "a parameter is out of range"),
          Map.entry(1006, "a bad address"),
          Map.entry(1007, "the unit's memory is full"),
          Map.entry(1008, "the sequence is in use"),
          Map.entry(1009, "the unit was halted during the upload"),
          Map.entry(1010, "the unit could not start"),
          Map.entry(1011, "communication failed"),
          Map.entry(1012, "the unit was removed"),
          Map.entry(1013, "its FPGA is not configured"),
          Map.entry(1014, "the loader is too old"),
          Map.entry(1018, "the DMD did not wake up"),
          Map.entry(1019, "the USB driver is too old"),
          Map.entry(1020, "its memory could not start"),
          Map.entry(1021, "its configuration does not match"));

  int devAlloc(int serial, int flags, MemorySegment device);

  int devHalt(int device);

  int devFree(int device);

  int devControl(int device, int type, int value);

  int devInquire(int device, int type, MemorySegment value);

  int seqAlloc(int device, int bitPlanes, int pictures, MemorySegment sequence);

  int seqFree(int device, int sequence);

  int seqControl(int device, int sequence, int type, int value);

  int seqInquire(int device, int sequence, int type, MemorySegment value);

  int seqPut(int device, int sequence, int first, int pictures, MemorySegment bytes);

  int seqTiming(
      int device,
      int sequence,
      int illuminate,
      int picture,
      int synchDelay,
      int synchWidth,
      int triggerDelay);

  int projControl(int device, int type, int value);

  int projInquire(int device, int type, MemorySegment value);

  int projStart(int device, int sequence);

  int projWait(int device);
}
