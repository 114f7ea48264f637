package org.lightloop.testkit.device;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SegmentAllocator;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import javax.management.JMException;
import javax.management.ObjectName;
import org.opentest4j.TestAbortedException;

/** What the C library's allocator has handed out, to arenas and vendor libraries alike. */
final class NativeHeap {
  private static final MemoryLayout MALLINFO2 =
      MemoryLayout.structLayout(MemoryLayout.sequenceLayout(10, ValueLayout.JAVA_LONG));
  private static final int MAPPED = 4;
  private static final int ALLOCATED = 7;
  private static final Duration COMPILING_LIMIT = Duration.ofSeconds(30);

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

  /**
   * Waits until the JIT compiler, which allocates megabytes as it works, has nothing to do.
   *
   * @param collect also frees unreachable direct buffers and automatic arenas
   */
  void settle(boolean collect) {
    if (collect) {
      System.gc();
    }
    Call.within(COMPILING_LIMIT, () -> !compilerQueue().contains("::"));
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

  private static String compilerQueue() {
    try {
      ObjectName commands = new ObjectName("com.sun.management:type=DiagnosticCommand");
      return ManagementFactory.getPlatformMBeanServer()
          .invoke(commands, "compilerQueue", null, null)
          .toString();
    } catch (JMException e) {
      throw new IllegalStateException(e);
    }
  }
}
