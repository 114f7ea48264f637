package org.lightloop.mqtt.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.lightloop.api.BadInputException;
import org.lightloop.api.control.Request;
import org.lightloop.testkit.Mutations;

class JsonTest {
  @Test
  void keepsValuesAndTheirOrder() {
    String text = "{\"z\":[1,2.5,null,true],\"a\":{\"µ\":\"\\\"\"},\"big\":12345678901}";
    assertEquals(text, new String(Json.write(Json.readObject(text.getBytes(UTF_8), "it")), UTF_8));
  }

  @Test
  void writesWhatIsNotFiniteAsNull() {
    byte[] json = Json.write(new double[] {Double.NaN, 1.5, Double.POSITIVE_INFINITY});
    assertEquals("[null,1.5,null]", new String(json, UTF_8));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "[1]",
        "{\"a\":",
        "{\"a\":[1",
        "{} {}",
        "{\"a\":1,\"a\":2}",
        "{\"a\":hunter2}"
      })
  void refusesAllButOneObjectWithoutQuotingIt(String text) {
    String message =
        assertThrows(BadInputException.class, () -> Json.readObject(text.getBytes(UTF_8), "it"))
            .getMessage();
    assertTrue(message.startsWith("it "), message);
    assertFalse(message.contains("hunter2"), message);
  }

  @Test
  void refusesDeepNesting() {
    byte[] deep = ("{\"a\":" + "[".repeat(100_000)).getBytes(UTF_8);
    String message =
        assertThrows(BadInputException.class, () -> Json.readObject(deep, "it")).getMessage();
    assertTrue(message.contains("64 deep"), message);
  }

  @Test
  void aDamagedRequestIsRefusedOrRead() {
    byte[] request =
        "{\"file\":\"µ.yaml\",\"cwd\":\"/tmp\",\"set\":[\"seed=1\",\"a.b=[1,2]\"],\"n\":[-1.5e3,null,{}]}"
            .getBytes(UTF_8);
    Mutations.survivors(
        request,
        BadInputException.class,
        bytes -> {
          Request read = new Request(Json.readObject(bytes, "it"));
          return List.of(read.path("file"), read.settings());
        });
  }
}
