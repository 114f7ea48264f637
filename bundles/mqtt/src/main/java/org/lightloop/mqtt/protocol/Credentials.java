package org.lightloop.mqtt.protocol;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import org.lightloop.api.BadInputException;
import org.lightloop.api.control.Request;

/** What a client needs to reach a broker. An empty user name connects anonymously. */
public record Credentials(Endpoint endpoint, String username, String password) {
  /**
   * Reads a file that {@code lightloop credentials add} wrote.
   *
   * @throws BadInputException naming the file and the cause
   */
  public static Credentials read(Path file) {
    return from(fieldsOf(file), file);
  }

  /** Also refuses a file that says that it is somebody else's. */
  public static Credentials readForAgent(Path file, String name) {
    Map<String, Object> fields = fieldsOf(file);
    Object role = fields.getOrDefault("role", "agent");
    Object owner = fields.getOrDefault("name", name);
    if (!"agent".equals(role) || !name.equals(owner)) {
      throw new BadInputException(
          "%s is for the %s '%s', not the agent '%s'".formatted(file, role, owner, name));
    }
    return from(fields, file);
  }

  private static Map<String, Object> fieldsOf(Path file) {
    return new PrivateJsonFile(file)
        .read()
        .orElseThrow(() -> new BadInputException("there is no credentials file " + file));
  }

  static Credentials from(Map<String, Object> json, Path file) {
    Request fields = new Request(json);
    if (!(json.get("host") instanceof String host) || !(json.get("port") instanceof Integer port)) {
      throw new BadInputException(file + " needs 'host' as text and 'port' as a whole number");
    }
    if (!(json.getOrDefault("tls", false) instanceof Boolean tls)) {
      throw new BadInputException(file + ": 'tls' must be true or false");
    }
    try {
      return new Credentials(
          new Endpoint(host, port, tls, fields.optionalText("ca")),
          fields.optionalText("username").orElse(""),
          fields.optionalText("password").orElse(""));
    } catch (BadInputException e) {
      throw new BadInputException(file + ": " + e.getMessage(), e);
    }
  }

  /** The fields of a credentials file. */
  public Map<String, Object> toJson() {
    Map<String, Object> fields = new LinkedHashMap<>();
    fields.put("host", endpoint.host());
    fields.put("port", endpoint.port());
    fields.put("tls", endpoint.tls());
    endpoint.ca().ifPresent(ca -> fields.put("ca", ca));
    fields.put("username", username);
    fields.put("password", password);
    return fields;
  }

  @Override
  public String toString() {
    return username + " at " + endpoint;
  }
}
