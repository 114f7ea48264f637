package org.lightloop.app.segmentation;

import java.nio.ByteBuffer;
import org.lightloop.api.data.DataArray;
import org.lightloop.api.data.NumberType;
import org.lightloop.api.data.Volume;

/**
 * A prediction on a scan's own voxels, in the order that its file has them: 1 for the foreground.
 */
record Mask(byte[] voxels) {
  /** A float holds whole numbers of this many bits exactly. */
  private static final int BITS = 24;

  static Mask of(float[] chances, Box working, Scan scan) {
    byte[] voxels = new byte[scan.box().voxels()];
    new Stretch(working, scan.box())
        .run(
            (z, y, x) -> chances[working.index(z, y, x)],
            (z, y, x, chance) ->
                voxels[scan.lattice().index(z, y, x)] = (byte) (chance >= 0.5 ? 1 : 0));
    return new Mask(voxels);
  }

  static Mask unpack(float[] packed, int length) {
    byte[] voxels = new byte[length];
    for (int i = 0; i < length; i++) {
      voxels[i] = (byte) ((int) packed[i / BITS] >> (i % BITS) & 1);
    }
    return new Mask(voxels);
  }

  float[] pack() {
    float[] packed = new float[Math.ceilDiv(voxels.length, BITS)];
    for (int i = 0; i < voxels.length; i++) {
      packed[i / BITS] += voxels[i] << (i % BITS);
    }
    return packed;
  }

  Volume inGeometryOf(Volume scan) {
    return new Volume(
        new DataArray(NumberType.UINT8, scan.stored().shape(), ByteBuffer.wrap(voxels)),
        1,
        0,
        scan.affine());
  }
}
