package org.lightloop.api.tensor;

import static org.junit.jupiter.api.Assertions.assertNotNull;

import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import org.junit.jupiter.api.Test;
import org.lightloop.api.data.Floats;
import org.nd4j.linalg.api.ndarray.INDArray;

class ForeignMemoryTest {
  @Test
  void aSliceKeepsItsArrayFromBeingFreed() {
    NativeArray[] only = {new NativeArray(100)};
    WeakReference<INDArray> owner = new WeakReference<>(only[0].array());
    Floats slice = only[0].floats().slice(10, 5);
    only[0] = null;

    System.gc();

    assertNotNull(owner.get());
    Reference.reachabilityFence(slice);
  }
}
