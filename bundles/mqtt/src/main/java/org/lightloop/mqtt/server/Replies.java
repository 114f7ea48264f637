package org.lightloop.mqtt.server;

import java.util.LinkedHashMap;
import java.util.Map;
import org.lightloop.mqtt.bus.MqttBus;
import org.lightloop.mqtt.protocol.Json;

/** The two forms of a command's reply. */
final class Replies {
  private Replies() {}

  static byte[] success(Object result) {
    Map<String, Object> reply = new LinkedHashMap<>();
    reply.put("ok", true);
    reply.put("result", result);
    byte[] json = Json.write(reply);
    return json.length <= MqttBus.MAX_PAYLOAD_BYTES
        ? json
        : failure("the command ran, but its result is above the limit of 16 MiB", false);
  }

  static byte[] failure(String sentence, boolean badInput) {
    Map<String, Object> reply = new LinkedHashMap<>();
    reply.put("ok", false);
    reply.put("error", sentence);
    reply.put("bad_input", badInput);
    return Json.write(reply);
  }
}
