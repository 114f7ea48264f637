package org.lightloop.mqtt.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.lightloop.api.BadInputException;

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
    assertThrows(BadInputException.class, () -> Json.readObject(deep, "it"));
  }
}
