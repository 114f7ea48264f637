package org.lightloop.api.data;

/** The kinds of number in a data file. A complex number is its real part, then its imaginary. */
public enum NumberType {
  BOOL(1),
  INT8(1),
  UINT8(1),
  INT16(2),
  UINT16(2),
  INT32(4),
  UINT32(4),
  INT64(8),
  UINT64(8),
  FLOAT16(2),
  FLOAT32(4),
  FLOAT64(8),
  COMPLEX64(8),
  COMPLEX128(16);

  private final int bytes;

  NumberType(int bytes) {
    this.bytes = bytes;
  }

  public int bytes() {
    return bytes;
  }

  public boolean isComplex() {
    return this == COMPLEX64 || this == COMPLEX128;
  }
}
