package org.lightloop.link;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.lightloop.api.BadInputException;
import org.lightloop.api.device.DeviceException;

/**
 * Linux's {@code /dev/usbtmcN}. Each read asks the instrument for an answer, so read only after a
 * query. A read that passes its deadline closes the link.
 */
public final class UsbtmcLink implements Link {
  private final Path node;
  private final FileChannel channel;
  // A file's reads have no time-out, so another thread makes them.
  private final ExecutorService reader =
      Executors.newSingleThreadExecutor(Thread.ofPlatform().name("usbtmc").daemon().factory());

  public UsbtmcLink(Path node) {
    this.node = node;
    try {
      if (!Files.readAttributes(node, BasicFileAttributes.class).isOther()) {
        throw new BadInputException(node + " is a file or folder, not a USBTMC device");
      }
      channel = FileChannel.open(node, StandardOpenOption.READ, StandardOpenOption.WRITE);
    } catch (NoSuchFileException e) {
      throw new DeviceException("there is no " + node + "; is the instrument plugged in?", e);
    } catch (AccessDeniedException e) {
      throw new DeviceException("this user may not open " + node + "; add a udev rule for it", e);
    } catch (IOException e) {
      throw failure(e);
    }
  }

  @Override
  public void write(byte[] bytes) {
    try {
      if (channel.write(ByteBuffer.wrap(bytes)) != bytes.length) {
        throw new IOException("it took only part of a command");
      }
    } catch (IOException e) {
      throw failure(e);
    }
  }

  @Override
  public int read(byte[] into, Deadline deadline) {
    byte[] own = new byte[into.length];
    Future<Integer> reading = reader.submit(() -> channel.read(ByteBuffer.wrap(own)));
    try {
      int count = reading.get(deadline.millisLeft(), TimeUnit.MILLISECONDS);
      if (count < 0) {
        throw new DeviceException(node + " has gone; was it unplugged?");
      }
      System.arraycopy(own, 0, into, 0, count);
      return count;
    } catch (TimeoutException silence) {
      return 0;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw failure(e);
    } catch (ExecutionException e) {
      throw failure(Objects.requireNonNullElse(e.getCause(), e));
    } finally {
      reading.cancel(true);
    }
  }

  @Override
  public boolean hasInput() {
    return false;
  }

  @Override
  public void close() {
    reader.shutdownNow();
    try {
      channel.close();
    } catch (IOException e) {
      throw failure(e);
    }
  }

  private DeviceException failure(Throwable cause) {
    Deadline.requireNotCancelled();
    return new DeviceException("cannot talk to " + node + ": " + cause.getMessage(), cause);
  }
}
