package org.lightloop.api.settings;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class SettingHelpTest {
  enum Trigger {
    FREE_RUNNING,
    EDGE
  }

  record Sensor(
      @Setting(doc = "The gain.", byDefault = "1", min = 0.5, max = 8) double gain,
      @Setting(doc = "What starts a frame.") Optional<Trigger> trigger) {}

  record Camera(
      @Setting(doc = "The ports.") List<Integer> serialPorts,
      @Setting(doc = "The sensor.", byDefault = "gain=2") Sensor sensor) {}

  record Cooled(@Setting(doc = "As any camera.", inline = true) Camera camera) {}

  record Undeclared(int width) {}

  record Mistyped(@Setting(doc = "The gain.") float gain) {}

  @Test
  void describesKeysAndSectionsInOrder() {
    assertEquals(
        List.of(
            Map.of(
                "key",
                "serial_ports",
                "doc",
                "The ports.",
                "type",
                "integer",
                "list",
                true,
                "required",
                true),
            Map.of("key", "sensor", "doc", "The sensor.", "type", "section"),
            Map.of(
                "key",
                "sensor.gain",
                "doc",
                "The gain.",
                "type",
                "number",
                "list",
                false,
                "required",
                false,
                "default",
                "2",
                "min",
                0.5,
                "max",
                8.0),
            Map.of(
                "key",
                "sensor.trigger",
                "doc",
                "What starts a frame.",
                "type",
                "choice",
                "choices",
                List.of("free-running", "edge"),
                "list",
                false,
                "required",
                false)),
        SettingHelp.of(Camera.class));
  }

  @Test
  void anInlineRecordAddsNoSection() {
    assertEquals(SettingHelp.of(Camera.class), SettingHelp.of(Cooled.class));
  }

  @Test
  void namesAFaultyDeclaration() {
    assertTrue(refusal(Undeclared.class).contains("'width' needs @Setting"));
    assertTrue(refusal(Mistyped.class).contains("'gain' is a float"));
  }

  private static String refusal(Class<? extends Record> type) {
    return assertThrows(IllegalArgumentException.class, () -> SettingHelp.of(type)).getMessage();
  }
}
