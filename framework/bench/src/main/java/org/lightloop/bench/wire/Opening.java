package org.lightloop.bench.wire;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.lightloop.api.device.Identity;
import org.lightloop.api.settings.SettingTree;
import org.lightloop.api.settings.SettingValue;
import org.lightloop.bench.definition.Capabilities;
import org.lightloop.bench.definition.DeviceDefinition;
import org.lightloop.bench.definition.Limits;
import org.lightloop.bench.definition.Names;
import org.lightloop.bench.device.Connection;

/** The request that opens a device on an agent. It says whether there is a table, and no more. */
public record Opening(String bench, long seed, boolean hasTable, DeviceDefinition device) {
  /** The agent's answer. */
  public record Answer(
      Identity identity, List<Class<?>> capabilities, String bundle, String version) {
    public static Letter of(Connection connection) {
      Letter reply = Letter.answer(null);
      ObjectNode result = reply.fields().putObject("result");
      result.set("identity", Values.encode(connection.identity(), reply.body()));
      result.put("bundle", connection.bundle()).put("version", connection.version());
      ArrayNode names = result.putArray("capabilities");
      Capabilities.of(connection.device()).forEach(type -> names.add(type.getSimpleName()));
      return reply;
    }

    public static Answer read(JsonNode result) {
      List<String> names = result.path("capabilities").valueStream().map(Fields::text).toList();
      return new Answer(
          Values.identity(result.path("identity")),
          Capabilities.OF_DEVICES.stream()
              .filter(type -> names.contains(type.getSimpleName()))
              .<Class<?>>map(type -> type)
              .toList(),
          Fields.sentence(result.path("bundle")),
          Fields.sentence(result.path("version")));
    }
  }

  public Letter toLetter() {
    Letter letter = Letter.request("open");
    ObjectNode fields = letter.fields().withArrayProperty("args").addObject();
    fields.put("bench", bench).put("role", device.role()).put("driver", device.driver());
    fields.put("seed", seed).put("table", hasTable);
    fields.put("deadline_ms", device.deadline().toMillis());
    device.settingTexts().forEach(fields.putObject("settings")::put);
    return letter;
  }

  /** Relative paths in the settings start at the agent's working directory. */
  public static Opening read(Letter letter) {
    JsonNode fields = letter.fields().path("args").path(0);
    String bench = Fields.text(fields.path("bench"));
    String role = Fields.text(fields.path("role"));
    Fields.require(Names.isValid(bench) && Names.isValid(role), "a bench's name and a role");
    Map<String, SettingValue> settings = new LinkedHashMap<>();
    Path folder = Path.of("").toAbsolutePath();
    fields
        .path("settings")
        .forEachEntry(
            (key, value) ->
                settings.put(key, new SettingValue(Fields.text(value), "bench " + bench, folder)));
    return new Opening(
        bench,
        Fields.whole(fields.path("seed")),
        fields.path("table").booleanValue(),
        new DeviceDefinition(
            role,
            Fields.text(fields.path("driver")),
            Optional.empty(),
            Duration.ofMillis(Fields.count(fields.path("deadline_ms"), 1, Integer.MAX_VALUE)),
            Limits.NONE,
            SettingTree.of(settings)));
  }
}
