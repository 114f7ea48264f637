package org.lightloop.device.pvcam;

import java.lang.foreign.MemorySegment;

/** PVCAM's functions, without their prefix. They return 0 for failure. */
interface Pvcam {
  short CURRENT = 0;
  short AVAILABLE = 8;

  // The top byte of a parameter is its type.
  int WIDTH = 0x0602003A;
  int HEIGHT = 0x06020039;
  int BIT_DEPTH = 0x010201FF;
  int PORT = 0x090200F7;
  int SPEED = 0x01020201;
  int GAIN = 0x01020200;
  int SERIAL = 0x0D020215;
  int EXPOSURE_UNIT = 0x09030002;
  int METADATA = 0x0B0300A8;
  int ENUM_TYPE = 9;

  int MICROSECONDS = 1;
  int FRAME_FOR_EACH_EDGE = 0x900;
  int FRAME_FOR_EACH_COMMAND = 0xC00;
  short NEVER_OVERWRITE = 2;
  short HALT = 1;
  short FAILED = 4;
  int END_OF_FRAME = 1;

  int INFO_BYTES = 48;
  int FRAME_NUMBER_OFFSET = 20;

  short pvcamInit();

  short pvcamUninit();

  short errorCode();

  short errorMessage(short code, MemorySegment text);

  short camGetTotal(MemorySegment total);

  short camGetName(short index, MemorySegment name);

  short camOpen(String name, MemorySegment camera, short mode);

  short camClose(short camera);

  short camRegisterCallbackEx3(
      short camera, int event, MemorySegment function, MemorySegment context);

  short getParam(short camera, int parameter, short attribute, MemorySegment value);

  short setParam(short camera, int parameter, MemorySegment value);

  short expSetupCont(
      short camera,
      short regions,
      MemorySegment region,
      short mode,
      int exposure,
      MemorySegment frameBytes,
      short ringMode);

  short expStartCont(short camera, MemorySegment ring, int bytes);

  short expTrigger(short camera, MemorySegment flags, int value);

  short expCheckContStatus(
      short camera, MemorySegment status, MemorySegment bytes, MemorySegment laps);

  short expGetOldestFrameEx(short camera, MemorySegment frame, MemorySegment info);

  short expUnlockOldestFrame(short camera);

  short expAbort(short camera, short state);
}
