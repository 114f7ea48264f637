package org.lightloop.device.prophesee;

import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.lightloop.api.data.EventChunk;
import org.lightloop.api.device.BitFrame;
import org.lightloop.api.device.Device;
import org.lightloop.api.device.DeviceException;
import org.lightloop.api.device.EventSensor;
import org.lightloop.api.device.Identity;
import org.lightloop.api.device.Measurement;
import org.lightloop.api.device.Size;
import org.lightloop.formats.events.EventStream;

/** One connection to a camera's stream, which a thread drains whether or not frames are wanted. */
final class EventCamera implements Device, EventSensor {
  /** What the stream's start has told. */
  private record Connection(Identity identity, Size size, CameraClock clock) {}

  private record Armed(Measurement measurement, FrameCutter cutter) {}

  private final PropheseeSettings settings;
  private final Thread reader;
  private @Nullable Connection connection;
  private @Nullable Armed armed;
  private @Nullable String ended;
  private long streamMicros;
  private long irregularities;

  /**
   * False while triggers of an earlier measurement, or of an earlier driver's, may be under way.
   */
  private boolean accountedFor;

  private EventCamera(PropheseeSettings settings) {
    this.settings = settings;
    Source source = Source.at(settings.address());
    reader =
        Thread.ofPlatform()
            .name("prophesee " + settings.address())
            .daemon()
            .unstarted(() -> drain(source));
  }

  static EventCamera open(PropheseeSettings settings) {
    EventCamera camera = new EventCamera(settings);
    camera.reader.start();
    try {
      camera.await(() -> camera.connection != null, () -> "no header and time word came");
      return camera;
    } catch (DeviceException e) {
      camera.close();
      throw e;
    }
  }

  private void drain(Source source) {
    String cause = "its stream has ended";
    try {
      source.streamTo(this::follow);
    } catch (IOException e) {
      cause = Objects.requireNonNullElse(e.getMessage(), "its stream is closed");
    } finally {
      end(cause);
    }
  }

  private void follow(EventStream stream) throws IOException {
    for (var chunk = stream.next(); chunk.isPresent(); chunk = stream.next()) {
      if (stream.micros() >= 0) {
        receive(stream, chunk.get(), System.nanoTime());
      }
    }
  }

  private synchronized void receive(EventStream stream, EventChunk chunk, long arrival) {
    streamMicros = stream.micros();
    if (connection == null) {
      connection =
          new Connection(
              new Identity("Prophesee event camera", stream.serial().orElse("unknown"), false)
                  .withSettings(
                      settings.window(), settings.delay(), settings.edge(), settings.contrast()),
              stream.sensor().orElse(new Size(settings.height(), settings.width())),
              new CameraClock(streamMicros, arrival));
    }
    connection.clock().observe(streamMicros, arrival);
    if (armed != null) {
      if (stream.irregularities() != irregularities) {
        armed.cutter().fail("bytes of its stream were lost or garbled");
      }
      armed.cutter().add(chunk);
    }
    irregularities = stream.irregularities();
    notifyAll();
  }

  private synchronized void end(String cause) {
    ended = cause;
    notifyAll();
  }

  private synchronized Connection connection() {
    return Objects.requireNonNull(connection);
  }

  @Override
  public Identity identity() {
    return connection().identity();
  }

  @Override
  public Size size() {
    return connection().size();
  }

  @Override
  public double contrast() {
    return settings.contrast();
  }

  @Override
  public synchronized void arm(Measurement measurement, int frames) {
    armed = null;
    CameraClock clock = connection().clock();
    // The clock's estimate lags by up to the latency. Only after that is every earlier trigger
    // older.
    long ready = System.nanoTime() + (accountedFor ? 0 : settings.latency().toNanos());
    accountedFor = false;
    do {
      requireStream();
    } while (waitUntil(ready));
    armed =
        new Armed(
            measurement, new FrameCutter(settings, size(), frames, clock.at(System.nanoTime())));
  }

  @Override
  public synchronized List<BitFrame> readSpikes(Measurement measurement) {
    if (armed == null || !armed.measurement().equals(measurement)) {
      throw failure("it was not armed for measurement " + measurement.id());
    }
    FrameCutter cutter = armed.cutter();
    long readAt = connection().clock().at(System.nanoTime());
    try {
      await(
          () -> cutter.fault().isPresent() || cutter.isComplete(streamMicros, readAt),
          () ->
              cutter.progress()
                  + " came"
                  + (streamMicros < readAt ? ", and its stream is late" : ""));
    } finally {
      armed = null;
    }
    if (cutter.fault().isPresent()) {
      throw failure(cutter.fault().get());
    }
    accountedFor = true;
    return cutter.frames();
  }

  private synchronized void await(BooleanSupplier done, Supplier<String> ifNot) {
    long deadline = System.nanoTime() + settings.timeout().toNanos();
    while (!done.getAsBoolean()) {
      requireStream();
      if (!waitUntil(deadline)) {
        throw failure("within " + settings.timeout().toMillis() + " ms, " + ifNot.get());
      }
    }
  }

  /** Waits for news, or returns false if the time has come. */
  private boolean waitUntil(long nanos) {
    long left = nanos - System.nanoTime();
    try {
      TimeUnit.NANOSECONDS.timedWait(this, left);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new DeviceException("the call was cancelled", e);
    }
    return left > 0;
  }

  private void requireStream() {
    if (ended != null) {
      throw failure(ended);
    }
  }

  private DeviceException failure(String cause) {
    return new DeviceException("the event camera at " + settings.address() + ": " + cause);
  }

  @Override
  public void close() {
    reader.interrupt();
    try {
      reader.join();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
