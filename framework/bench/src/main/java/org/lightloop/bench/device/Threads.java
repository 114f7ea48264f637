package org.lightloop.bench.device;

import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;

/** Daemon threads that inherit nothing from their creator, which may be running plug-in code. */
public final class Threads {
  private Threads() {}

  public static ThreadFactory named(String name) {
    return work -> {
      Thread thread =
          Thread.ofPlatform()
              .name("lightloop-" + name)
              .daemon()
              .inheritInheritableThreadLocals(false)
              .unstarted(work);
      thread.setContextClassLoader(ClassLoader.getSystemClassLoader());
      return thread;
    };
  }

  /** Runs tasks one at a time, on a thread that ends when there has been none for a while. */
  public static ScheduledExecutorService serial(String name) {
    ScheduledThreadPoolExecutor executor = new ScheduledThreadPoolExecutor(1, named(name));
    executor.setKeepAliveTime(5, TimeUnit.SECONDS);
    executor.allowCoreThreadTimeOut(true);
    executor.setRemoveOnCancelPolicy(true);
    executor.setRejectedExecutionHandler(new ScheduledThreadPoolExecutor.DiscardPolicy());
    return executor;
  }
}
