package org.lightloop.launcher.doctor;

import com.sun.management.HotSpotDiagnosticMXBean;
import com.sun.management.OperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import java.util.List;
import org.lightloop.launcher.host.VectorModule;

/** Whether this JVM, with its flags, can run the kernels at speed. */
public final class JvmChecks {
  private static final int OPTIMISING_TIER = 4;
  private static final long SMALL_HEAP = 900_000_000;

  private JvmChecks() {}

  public static List<Finding> all() {
    try {
      VectorModule.load();
      return List.of(
          Finding.ok(
              "java",
              "%s %s in %s"
                  .formatted(
                      System.getProperty("java.vendor"),
                      Runtime.version(),
                      System.getProperty("java.home"))),
          vectors(),
          memory());
    } catch (IllegalStateException | IllegalArgumentException | LinkageError e) {
      return List.of(
          Finding.problem(
              "java",
              "the Java in %s lacks what Lightloop needs: %s"
                  .formatted(System.getProperty("java.home"), e.getMessage()),
              "Set JAVA_HOME to a whole JDK 25 with HotSpot, such as the one from"
                  + " https://adoptium.net."));
    }
  }

  private static Finding vectors() {
    if (flag("TieredStopAtLevel") < OPTIMISING_TIER
        || System.getProperty("java.vm.info", "").contains("interpreted")) {
      return Finding.warning(
          "vectors",
          "the optimising compiler is off, so kernels use no vector instructions and are many times"
              + " slower",
          "Take -Xint and -XX:TieredStopAtLevel out of LIGHTLOOP_JAVA_OPTIONS and"
              + " JAVA_TOOL_OPTIONS.");
    }
    int bits = flag("MaxVectorSize") * Byte.SIZE;
    String found =
        "%d bits, on %d cores".formatted(bits, Runtime.getRuntime().availableProcessors());
    return bits >= 256 || System.getProperty("os.arch", "").equals("aarch64")
        ? Finding.ok("vectors", found)
        : Finding.warning(
            "vectors",
            found + "; kernels are slow without AVX2",
            "In a virtual machine, pass the host's processor type through. Take any -XX:UseAVX out"
                + " of LIGHTLOOP_JAVA_OPTIONS.");
  }

  private static Finding memory() {
    long heap = Runtime.getRuntime().maxMemory();
    long machine =
        ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getTotalMemorySize();
    String found =
        "the heap may take %s of the machine's %s"
            .formatted(Finding.gigabytes(heap), Finding.gigabytes(machine));
    if (heap > machine) {
      return Finding.warning(
          "memory",
          found + ", so the system may kill a long run",
          "Lower -Xmx in LIGHTLOOP_JAVA_OPTIONS.");
    }
    return heap >= SMALL_HEAP
        ? Finding.ok("memory", found)
        : Finding.warning(
            "memory",
            found + ", which only small data sets fit",
            "Raise -Xmx in LIGHTLOOP_JAVA_OPTIONS, or give the machine or container more memory.");
  }

  private static int flag(String name) {
    return Integer.parseInt(
        ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class)
            .getVMOption(name)
            .getValue());
  }
}
