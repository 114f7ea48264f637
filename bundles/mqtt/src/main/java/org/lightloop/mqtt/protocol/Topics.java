package org.lightloop.mqtt.protocol;

/** The topics of the control protocol, and the matching of topic filters. */
public final class Topics {
  public static final String COMMANDS = "lightloop/command/";
  public static final String REPLIES = "lightloop/reply/";
  public static final String CONTROLLER_STATE = "lightloop/controller/state";

  /** Changes when the controller has forgotten which requests it has run. */
  public static final String CONTROLLER_INSTANCE = "lightloop/controller/instance";

  private Topics() {}

  public static String agentState(String name) {
    return "lightloop/agent/" + name + "/state";
  }

  /** Whether {@code filter} matches every topic that {@code other}, a topic or filter, does. */
  public static boolean covers(String filter, String other) {
    String[] wanted = filter.split("/", -1);
    String[] given = other.split("/", -1);
    for (int level = 0; level < wanted.length; level++) {
      if (wanted[level].equals("#")) {
        return true;
      }
      if (level == given.length || given[level].equals("#")) {
        return false;
      }
      if (!wanted[level].equals("+") && !wanted[level].equals(given[level])) {
        return false;
      }
    }
    return wanted.length == given.length;
  }

  /** Whether wildcards stand only as whole levels, and {@code #} only as the last. */
  public static boolean isFilter(String filter) {
    return isPublishable(filter.replaceAll("(?<=^|/)(\\+(?=/|$)|#$)", "x"));
  }

  /** Whether a message can be published there. Brokers hang up on a client that tries another. */
  public static boolean isPublishable(String topic) {
    if (topic.isEmpty() || topic.length() > 1024) {
      return false;
    }
    for (int i = 0; i < topic.length(); i++) {
      char c = topic.charAt(i);
      if (c == '+' || c == '#' || Character.isISOControl(c) || c >= Character.MIN_SURROGATE) {
        return false;
      }
    }
    return true;
  }
}
