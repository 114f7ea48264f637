package org.lightloop.bench.definition;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.lightloop.api.BadInputException;
import org.lightloop.api.settings.Setting;
import org.lightloop.api.settings.SettingTree;

/**
 * One entry under {@code devices}.
 *
 * @param settings the driver's own keys
 */
public record DeviceDefinition(
    String role,
    String driver,
    Optional<String> agent,
    Duration deadline,
    Limits limits,
    SettingTree settings) {
  /** The role of the simulated optics. */
  public static final String TABLE = "table";

  /** The keys that belong to the runtime, not to the driver. */
  public static final List<String> RUNTIME_KEYS = List.of("driver", "agent", "deadline", "limits");

  /** The keys that every device has, but for its limits. */
  public record Supervision(
      @Setting(doc = "It names the driver that opens the device.") String driver,
      @Setting(doc = "The agent that serves the device.") Optional<String> agent,
      @Setting(doc = "How long one call may take.", byDefault = "30s", min = 1e-3, max = 86_400)
          Duration deadline) {}

  public static DeviceDefinition parse(String role, SettingTree section) {
    String origin = section.values().values().iterator().next().origin();
    Names.require(role, origin, "a device");
    SettingTree settings = section.without(RUNTIME_KEYS.toArray(String[]::new));
    SettingTree own = section.without(settings.children().toArray(String[]::new));
    if (section.get("driver").filter(value -> !value.text().isBlank()).isEmpty()) {
      throw new BadInputException(origin + ": '" + section.fullKey("driver") + "' is missing");
    }
    section
        .get("limits")
        .filter(value -> !value.text().isEmpty())
        .ifPresent(
            value -> {
              throw new BadInputException(
                  value.origin() + ": write limits as {level: {min: 0, max: 1}}");
            });
    Supervision supervision = own.without("limits").bind(Supervision.class);
    if (supervision.agent.isPresent()) {
      String place = section.get("agent").orElseThrow().origin();
      Names.require(supervision.agent.get(), place, "an agent");
      if (role.equals(TABLE)) {
        throw new BadInputException(
            place + ": the table stays on the controller; drivers on agents reach it there");
      }
    }
    Limits limits = Limits.parse(section.section("limits"));
    return new DeviceDefinition(
        role, supervision.driver, supervision.agent, supervision.deadline, limits, settings);
  }

  public boolean isTable() {
    return role.equals(TABLE);
  }

  /** Whether a device opened from this definition also serves the other. */
  public boolean opensLike(DeviceDefinition other) {
    return driver.equals(other.driver)
        && agent.equals(other.agent)
        && settingTexts().equals(other.settingTexts());
  }

  public Map<String, String> settingTexts() {
    return BenchEdits.textsOf(settings);
  }

  DeviceDefinition within(Limits others) {
    return new DeviceDefinition(role, driver, agent, deadline, limits.within(others), settings);
  }
}
