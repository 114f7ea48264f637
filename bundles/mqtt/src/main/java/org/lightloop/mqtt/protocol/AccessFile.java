package org.lightloop.mqtt.protocol;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.lightloop.api.BadInputException;
import org.lightloop.api.control.Request;

/**
 * {@code connection.json} in a controller's home. It is there while the controller runs, and holds
 * either the way in or the reason why there is none.
 */
public final class AccessFile {
  private final PrivateJsonFile file;

  public AccessFile(Path home) {
    file = new PrivateJsonFile(home.resolve("connection.json"));
  }

  /**
   * Empty unless the process that wrote the file is alive.
   *
   * @throws BadInputException if that process could not start its broker
   */
  public Optional<Access> read() {
    Map<String, Object> json = file.read().orElse(Map.of());
    if (!(json.get("pid") instanceof Number pid) || ProcessHandle.of(pid.longValue()).isEmpty()) {
      return Optional.empty();
    }
    if (json.get("error") instanceof String error) {
      throw new BadInputException(error);
    }
    Optional<SigningKey> key = new Request(json).optionalText("signing_key").map(SigningKey::new);
    return Optional.of(new Access(Credentials.from(json, file.path()), key, pid.longValue()));
  }

  /** Announces this process as the home's controller. */
  public void announce(Credentials admin, Optional<SigningKey> signingKey) {
    Map<String, Object> json = admin.toJson();
    signingKey.ifPresent(key -> json.put("signing_key", key.secret()));
    json.put("pid", ProcessHandle.current().pid());
    file.write(json);
  }

  /** Leaves the reason for the command that is waiting for this controller. */
  public void announceFailure(String reason) {
    file.write(Map.of("error", reason, "pid", ProcessHandle.current().pid()));
  }

  public void withdraw() {
    try {
      Files.deleteIfExists(file.path());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
