package org.lightloop.bench.wire;

import org.lightloop.api.control.Message;

/** Where a controller and its agents talk. */
public final class AgentTopics {
  public static final String CONTROLLER_STATE = "lightloop/controller/state";

  private AgentTopics() {}

  public static String to(String agent) {
    return "lightloop/to-agent/" + agent + "/device";
  }

  public static String from(String agent) {
    return "lightloop/agent/" + agent + "/device";
  }

  public static String state(String agent) {
    return "lightloop/agent/" + agent + "/state";
  }

  /** The agent that published a message. The broker lets no other use its topics. */
  public static String agentOf(Message message) {
    return message.topic().split("/", 4)[2];
  }
}
