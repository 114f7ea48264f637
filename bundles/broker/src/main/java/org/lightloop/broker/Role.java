package org.lightloop.broker;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.lightloop.api.BadInputException;
import org.lightloop.mqtt.protocol.Topics;

/** What a kind of user may do. In a filter, {@code NAME} stands for the user's name. */
enum Role {
  ADMIN(List.of("#"), List.of("#")),
  AGENT(
      List.of("lightloop/agent/NAME/#"),
      List.of("lightloop/to-agent/NAME/#", Topics.CONTROLLER_STATE)),
  VIEWER(
      List.of(),
      List.of(
          "lightloop/controller/#",
          "lightloop/run/#",
          "lightloop/sweep/#",
          "lightloop/bench/#",
          "lightloop/agent/+/state"));

  private final List<String> publishes;
  private final List<String> subscribes;

  Role(List<String> publishes, List<String> subscribes) {
    this.publishes = publishes;
    this.subscribes = subscribes;
  }

  /** A role that can be given out; the administrator's cannot. */
  static Role issued(String word) {
    return Stream.of(AGENT, VIEWER)
        .filter(role -> role.word().equals(word))
        .findFirst()
        .orElseThrow(
            () -> new BadInputException("the role must be agent or viewer, not '" + word + "'"));
  }

  String word() {
    return name().toLowerCase(Locale.ROOT);
  }

  boolean mayPublish(String user, String topic) {
    return anyCovers(publishes, user, topic);
  }

  /** Whether everything that the filter can match is open to this user. */
  boolean maySubscribe(String user, String filter) {
    return anyCovers(subscribes, user, filter);
  }

  private static boolean anyCovers(List<String> allowed, String user, String wanted) {
    for (String filter : allowed) {
      if (Topics.covers(filter.replace("NAME", user), wanted)) {
        return true;
      }
    }
    return false;
  }
}
