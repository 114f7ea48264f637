package org.lightloop.device.kdc101;

import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.lightloop.api.BadInputException;
import org.lightloop.api.device.Device;
import org.lightloop.api.device.DeviceException;
import org.lightloop.api.device.Identity;
import org.lightloop.api.device.Positioner;
import org.lightloop.device.kdc101.Reply.Kind;
import org.lightloop.link.Deadline;

/** A stage on a KDC101. End-of-move messages can be lost or stale, so only a status ends a move. */
final class ServoStage implements Device, Positioner {
  private static final double SERVO_CYCLE_SECONDS = 2048 / 6e6;
  private static final Duration POLL = Duration.ofMillis(100);
  private static final int POLLS_TO_START = 10;

  private final AptSession session;
  private final StageSettings settings;
  private final Identity identity;
  private boolean tuned;

  ServoStage(AptSession session, StageSettings settings) {
    this.session = session;
    this.settings = settings;
    Reply info = session.synchronise();
    identity = new Identity(info.text(4, 8), Integer.toString(info.data().getInt(0)), false);
    if (!identity.model().equals("KDC101")) {
      throw new BadInputException(settings.port() + " is a " + identity.model() + ", not a KDC101");
    } else if (!settings.serial().orElse(identity.serial()).equals(identity.serial())) {
      throw new BadInputException(
          "%s is the controller %s, not %s"
              .formatted(settings.port(), identity.serial(), settings.serial().orElseThrow()));
    }
  }

  @Override
  public Identity identity() {
    return identity;
  }

  @Override
  public void moveTo(double position) {
    int target = settings.countsAt(position);
    Status start = confirmedStatus();
    if (!start.isHomed() && !settings.home()) {
      throw new DeviceException(
          "the stage is not homed; home it on the controller, or set home: true");
    }
    enable();
    tune();
    if (!start.isHomed()) {
      if (session.ask(Request.HOMING, Kind.HOMING).data().getInt(6) == 0) {
        throw new DeviceException(
            "the controller's homing velocity is 0, so homing would never end");
      }
      travel(Request.HOME, "home", Status::isHomed);
    }
    travel(
        Request.moveTo(target),
        "position " + position,
        status -> status.isHomed() && isNear(status.counts(), target));
  }

  @Override
  public double position() {
    Status status = confirmedStatus();
    if (!status.isHomed()) {
      throw new DeviceException("the stage is not homed, so its position means nothing");
    }
    return settings.positionAt(status.counts());
  }

  @Override
  public void stop() {
    // Sent before anything is asked, in case the controller hears but cannot be heard.
    session.send(Request.STOP);
    Deadline deadline = Deadline.after(settings.moveTimeout());
    while (status().isMoving()) {
      if (deadline.hasPassed()) {
        throw new DeviceException("the stage does not stop");
      }
      session.listen(POLL);
    }
  }

  @Override
  public Map<String, Object> report() {
    Status status = status();
    return Map.of(
        "reading",
            status.isMoving() ? "moving" : status.isHomed() ? position() : "unknown until homed",
        "homed", status.isHomed(),
        "counts", status.counts());
  }

  @Override
  public void close() {
    session.close();
  }

  private void travel(byte[] request, String goal, Predicate<Status> arrived) {
    Deadline deadline = Deadline.after(settings.moveTimeout());
    session.send(request);
    try {
      for (int idle = 0; idle < POLLS_TO_START; ) {
        session.listen(POLL);
        Status status = status();
        Optional<String> trouble = status.trouble();
        if (trouble.isPresent()) {
          throw new DeviceException("the controller reports " + trouble.get());
        } else if (!status.isMoving() && arrived.test(status)) {
          return;
        } else if (deadline.hasPassed()) {
          throw new DeviceException("the stage did not reach " + goal + " within move_timeout");
        }
        idle = status.isMoving() ? 0 : idle + 1;
      }
      throw new DeviceException(
          "the stage stopped short of " + goal + "; is it at a limit switch?");
    } catch (DeviceException e) {
      session.send(Request.STOP);
      throw e;
    }
  }

  private Status status() {
    return Status.of(session.ask(Request.STATUS, Kind.STATUS));
  }

  /** With no checksum, a position is believed only if two different messages agree on it. */
  private Status confirmedStatus() {
    Status status = status();
    if (!isNear(session.ask(Request.POSITION, Kind.POSITION).counts(), status.counts())) {
      throw new DeviceException(
          "two readings of the position differ; the stage is moving or an answer was garbled");
    }
    return status;
  }

  private void enable() {
    if (!isEnabled()) {
      session.send(Request.ENABLE);
      if (!isEnabled()) {
        throw new DeviceException("the controller does not enable its motor");
      }
    }
  }

  private boolean isEnabled() {
    return session.ask(Request.IS_ENABLED, Kind.ENABLED).data().get(1) == 1;
  }

  private void tune() {
    if (tuned || (settings.velocity().isEmpty() && settings.acceleration().isEmpty())) {
      return;
    }
    double perCycle = settings.counts() * SERVO_CYCLE_SECONDS * 65536;
    ByteBuffer own = session.ask(Request.VELOCITY, Kind.VELOCITY).data();
    int acceleration =
        settings
            .acceleration()
            .map(a -> (int) Math.round(a * perCycle * SERVO_CYCLE_SECONDS))
            .orElse(own.getInt(6));
    int velocity =
        settings.velocity().map(v -> (int) Math.round(v * perCycle)).orElse(own.getInt(10));
    session.send(Request.setVelocity(acceleration, velocity));
    ByteBuffer taken = session.ask(Request.VELOCITY, Kind.VELOCITY).data();
    if (taken.getInt(6) != acceleration || taken.getInt(10) != velocity) {
      throw new DeviceException("the controller did not take the velocity and acceleration");
    }
    tuned = true;
  }

  private boolean isNear(int counts, int other) {
    return Math.abs((long) counts - other) <= settings.tolerance();
  }
}
