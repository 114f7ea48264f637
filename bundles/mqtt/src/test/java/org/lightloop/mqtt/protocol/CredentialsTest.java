package org.lightloop.mqtt.protocol;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.lightloop.api.BadInputException;
import org.lightloop.mqtt.client.ControllerClient;

class CredentialsTest {
  private static final Credentials ADMIN = new Credentials(Endpoint.loopback(1883), "me", "s3cret");

  @TempDir Path home;

  @Test
  void theAccessFileIsItsOwnersAlone() throws IOException {
    new AccessFile(home).announce(ADMIN, Optional.of(new SigningKey("k3y")));
    Path file = home.resolve("connection.json");
    assertEquals("rw-------", PosixFilePermissions.toString(Files.getPosixFilePermissions(file)));
    Access access = new AccessFile(home).read().orElseThrow();
    assertEquals(ADMIN, access.credentials());
    assertFalse(access.toString().matches(".*(s3cret|k3y).*"), access.toString());
  }

  @Test
  void theFileOfADeadControllerIsIgnored() throws Exception {
    Process ended = new ProcessBuilder("true").start();
    ended.waitFor();
    Map<String, Object> json = ADMIN.toJson();
    json.put("pid", ended.pid());
    new PrivateJsonFile(home.resolve("connection.json")).write(json);
    assertEquals(Optional.empty(), new AccessFile(home).read());
  }

  @Test
  void aFailedStartReachesTheWaitingCommand() {
    new AccessFile(home).announceFailure("no such port");
    assertEquals(
        "no such port",
        assertThrows(BadInputException.class, () -> ControllerClient.connect(home)).getMessage());
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
  void readsAFileAsEditorsSaveIt(String charset) throws IOException {
    String text =
        "\uFEFF{\"host\": \"127.0.0.1\", \"port\": 1883,\r\n"
            + "\"username\": \"me\", \"password\": \"s3cret\"}\r\n";
    Path file = Files.writeString(home.resolve("me.json"), text, Charset.forName(charset));
    assertEquals(ADMIN, Credentials.read(file));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "{\"version\":2}|has version 2",
        "{\"host\":\"localhost\"}|needs 'host' as text and 'port'",
        "{\"host\":\"localhost\",\"port\":0}|from 1 to 65535",
        "{\"host\":\"lab.invalid\",\"port\":1883}|needs TLS",
        "{\"host\":\"localhost\",\"port\":1883,\"tls\":\"yes\"}|true or false"
      })
  void namesTheFileAndWhatIsWrong(String text, String cause) throws IOException {
    Path file = Files.writeString(home.resolve("me.json"), text);
    String message =
        assertThrows(BadInputException.class, () -> Credentials.read(file)).getMessage();
    assertTrue(message.contains("me.json") && message.contains(cause), message);
  }
}
