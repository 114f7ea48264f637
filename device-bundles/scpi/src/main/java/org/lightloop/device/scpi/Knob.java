package org.lightloop.device.scpi;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.lightloop.api.BadInputException;
import org.lightloop.api.settings.Setting;

/** The commands that set one quantity and read it back. In a bench file, they replace a model's. */
public record Knob(
    @Setting(doc = "The command, with {value} and perhaps {channel}.") Optional<String> set,
    @Setting(doc = "The query that reads it back.") Optional<String> get) {

  public Knob {
    set.ifPresent(Knob::requireLine);
    get.ifPresent(Knob::requireLine);
    if (set.filter(command -> !command.contains("{value}")).isPresent()) {
      throw new BadInputException("the command '" + set.get() + "' needs {value}");
    }
  }

  static Knob of(String set, String get) {
    return new Knob(Optional.of(set), Optional.of(get));
  }

  /** The usual pair: {@code HEADER value} and {@code HEADER?}. */
  static Knob of(String header) {
    return of(header + " {value}", header + "?");
  }

  Knob or(Knob model) {
    return new Knob(set.or(model::set), get.or(model::get));
  }

  String command(int channel, String value) {
    return forChannel(set.orElseThrow(), channel).replace("{value}", value);
  }

  String query(int channel) {
    return forChannel(get.orElseThrow(), channel);
  }

  static String forChannel(String template, int channel) {
    return template.replace("{channel}", Integer.toString(channel));
  }

  static void requireLine(String command) {
    if (!command.chars().allMatch(c -> c >= ' ' && c <= '~')) {
      throw new BadInputException("a SCPI command is one line of ASCII, unlike '" + command + "'");
    }
  }

  /** Refuses channels that the commands would not tell apart. */
  static void requireChannels(List<Integer> channels, Stream<String> templates) {
    if (channels.isEmpty() || Set.copyOf(channels).size() < channels.size()) {
      throw new BadInputException("'channels' must name each channel once, and at least one");
    } else if (!channels.equals(List.of(1)) && !templates.allMatch(t -> t.contains("{channel}"))) {
      throw new BadInputException(
          "this model has only channel 1; for others, commands need {channel}");
    }
  }
}
