package org.lightloop.bench.definition;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.lightloop.api.BadInputException;
import org.lightloop.api.device.Device;
import org.lightloop.api.device.Limited;
import org.lightloop.api.settings.Setting;
import org.lightloop.api.settings.SettingTree;

/** The range that a bench file allows for each {@link Limited} quantity of one device. */
public record Limits(Map<String, Range> ranges) {
  public static final Limits NONE = new Limits(Map.of());

  /** Both ends are allowed. */
  public record Range(double min, double max) {
    Range within(Range other) {
      return new Range(Math.max(min, other.min), Math.min(max, other.max));
    }
  }

  /** The keys of one limit. */
  public record Ends(
      @Setting(doc = "The least value allowed.") Optional<Double> min,
      @Setting(doc = "The greatest value allowed.") Optional<Double> max) {}

  /** What a limit can be set on. */
  public static Set<String> quantities() {
    return Capabilities.quantitiesOf(Capabilities.OF_DEVICES);
  }

  static Limits parse(SettingTree section) {
    section.requireKnown(
        quantities().stream()
            .flatMap(quantity -> Stream.of(quantity + ".min", quantity + ".max"))
            .toList());
    Map<String, Range> ranges = new HashMap<>();
    for (String quantity : section.children()) {
      SettingTree given = section.section(quantity);
      Ends ends = given.bind(Ends.class);
      Range range =
          new Range(
              ends.min.orElse(Double.NEGATIVE_INFINITY), ends.max.orElse(Double.POSITIVE_INFINITY));
      if (range.min > range.max) {
        throw new BadInputException(
            "%s: '%s' is above its max"
                .formatted(given.get("min").orElseThrow().origin(), given.fullKey("min")));
      }
      if (ends.min.isPresent() || ends.max.isPresent()) {
        ranges.put(quantity, range);
      }
    }
    return new Limits(Map.copyOf(ranges));
  }

  /** What both these limits and the others allow. */
  public Limits within(Limits others) {
    Map<String, Range> both = new HashMap<>(ranges);
    others.ranges.forEach((quantity, range) -> both.merge(quantity, range, Range::within));
    return new Limits(Map.copyOf(both));
  }

  /** Refuses a value that is out of range, or is no finite number. */
  public void require(String role, String quantity, double value) {
    Range range = ranges.get(quantity);
    String problem;
    if (!Double.isFinite(value)) {
      problem = "it is not a finite number";
    } else if (range != null && value < range.min) {
      problem = "the bench's lower limit is " + range.min;
    } else if (range != null && value > range.max) {
      problem = "the bench's upper limit is " + range.max;
    } else {
      return;
    }
    throw new BadInputException(
        "%s %s was refused for the device '%s': %s".formatted(quantity, value, role, problem));
  }

  /** Refuses a limit that would guard nothing on this device. */
  public void requireApplicable(String role, Device device) {
    Set<String> known = Capabilities.quantitiesOf(Capabilities.of(device));
    for (String quantity : ranges.keySet()) {
      if (!known.contains(quantity)) {
        throw new BadInputException(
            "the device '%s' has a limit on '%s', which it does not set; it has %s"
                .formatted(
                    role,
                    quantity,
                    known.isEmpty() ? "nothing to limit" : String.join(", ", known)));
      }
    }
  }
}
