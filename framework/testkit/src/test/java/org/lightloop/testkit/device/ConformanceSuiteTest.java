package org.lightloop.testkit.device;

import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.time.Duration;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.lightloop.api.device.BitFrame;
import org.lightloop.api.device.CameraFrame;
import org.lightloop.api.device.Driver;
import org.lightloop.api.device.GreyFrame;
import org.lightloop.api.device.Identity;
import org.lightloop.api.device.Measurement;
import org.lightloop.api.device.OpticalTable;
import org.lightloop.api.device.Size;
import org.lightloop.testkit.device.FlawedDriver.Flaw;

/** A sound driver passes every check, and each check catches the flaw that it is there for. */
class ConformanceSuiteTest {
  private final Collection<AutoCloseable> leaks = new ConcurrentLinkedQueue<>();

  @Nested
  class SoundDriver extends DriverConformance {
    SoundDriver() {
      super(FlawedDriver.class);
    }

    @Override
    protected Fixture fixture() {
      return lamp(Flaw.NONE);
    }
  }

  @BeforeEach
  void collectLeaks() {
    System.getProperties().put(FlawedDriver.LEAKS, leaks);
  }

  @AfterEach
  void releaseLeaks() throws Exception {
    System.getProperties().remove(FlawedDriver.LEAKS);
    for (AutoCloseable leak : leaks) {
      leak.close();
    }
  }

  @ParameterizedTest
  @CsvSource({
    "CHANGES_IDENTITY, REOPENING, several identities",
    "IGNORES_INTERRUPTS, CANCELLED_CALL, an interrupted call did not end",
    "OPENS_UNINTERRUPTIBLY, CANCELLED_OPENING, an interrupted opening did not end",
    "HIDES_UNPLUGGING, UNPLUGGING, unplugged instrument did not end",
    "THROWS_THE_WRONG_KIND, UNPLUGGING, not DeviceException",
    "OPENS_SWITCHED_ON, SAFE_STATE, opening switched on",
    "STAYS_ON, SAFE_STATE, not safe after a call",
    "ASSUMES_IT_STARTS_OFF, SAFE_STATE, had left it on",
    "SHOWS_THE_PICTURE_BEFORE, FRESH_OUTPUT, puts out something else",
    "KEEPS_UNREAD_FRAMES, FRESH_READING, frames that were never read",
    "LEAKS_A_THREAD, THREADS, still running",
    "LEAKS_A_FILE, FILES, leaves a file",
    "LEAKS_MEMORY, NATIVE_MEMORY, each opening leaves about",
    "STAYS_REGISTERED, SWAP, keeps it loaded"
  })
  void aCheckCatchesItsFlaw(Flaw flaw, Check check, String finding) {
    try (Trial trial =
        new Trial(
            FlawedDriver.class,
            type -> (Driver<?>) type.getConstructor().newInstance(),
            lamp(flaw))) {
      AssertionError failure = assertThrows(AssertionError.class, () -> check.run(trial));
      assertTrue(failure.getMessage().contains(finding), failure::getMessage);
    }
  }

  private static Fixture lamp(Flaw flaw) {
    Scenes scenes = new Scenes();
    return new TableFixture(scenes, "lamp") {
      @Override
      public List<String> settings() {
        return List.of("flaw=" + flaw);
      }

      @Override
      public Duration patience() {
        boolean waitsInVain =
            Set.of(Flaw.HIDES_UNPLUGGING, Flaw.LEAKS_A_THREAD, Flaw.LEAKS_A_FILE).contains(flaw);
        return waitsInVain ? Duration.ofSeconds(1) : super.patience();
      }

      @Override
      public void illuminate(boolean bright) {
        scenes.bright = bright;
      }

      @Override
      public void trigger(Measurement measurement, int frames) {
        short[] counts = {(short) (scenes.bright ? 200 : 3)};
        scenes.taken.put(
            measurement.id() % 8,
            Collections.nCopies(frames, new CameraFrame(new Size(1, 1), 8, counts)));
      }
    };
  }

  private static final class Scenes implements OpticalTable {
    private final Map<Long, List<CameraFrame>> taken = new ConcurrentHashMap<>();
    private volatile boolean bright;

    @Override
    public Identity unit(String port) {
      return new Identity("lamp", "1", true);
    }

    @Override
    public Size size(String port) {
      return new Size(1, 1);
    }

    @Override
    public double rating(String port, String name) {
      return 0;
    }

    @Override
    public void set(String port, double[] values) {}

    @Override
    public void show(String port, GreyFrame picture) {}

    @Override
    public void play(String port, Measurement measurement, List<BitFrame> patterns) {}

    @Override
    public List<CameraFrame> frames(String port, Measurement measurement) {
      return taken.get(measurement.id() % 8);
    }
  }
}
