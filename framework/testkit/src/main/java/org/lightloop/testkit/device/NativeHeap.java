package org.lightloop.testkit.device;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SegmentAllocator;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import org.opentest4j.TestAbortedException;

/** What the C library's allocator has handed out, to arenas and vendor libraries alike. */
final class NativeHeap {
  private static final MemoryLayout MALLINFO2 =
      MemoryLayout.structLayout(MemoryLayout.sequenceLayout(10, ValueLayout.JAVA_LONG));
  private static final int MAPPED = 4;
  private static final int ALLOCATED = 7;

  private final MethodHandle mallinfo;

  NativeHeap() {
    Linker linker = Linker.nativeLinker();
    MemorySegment function =
        linker
            .defaultLookup()
            .find("mallinfo2")
            .orElseThrow(() -> new TestAbortedException("counting native memory needs glibc 2.33"));
    mallinfo = linker.downcallHandle(function, FunctionDescriptor.of(MALLINFO2));
  }

  long bytesInUse() {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment counts = (MemorySegment) mallinfo.invokeExact((SegmentAllocator) arena);
      return counts.getAtIndex(ValueLayout.JAVA_LONG, MAPPED)
          + counts.getAtIndex(ValueLayout.JAVA_LONG, ALLOCATED);
    } catch (Throwable e) {
      throw new IllegalStateException(e);
    }
  }
}
