package org.lightloop.itests.harness;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;

/** How a command ended. */
public record Outcome(int status, String out, String err) {
  static final ObjectMapper JSON =
      new ObjectMapper().enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

  public Outcome expect(int expected) {
    assertEquals(expected, status, () -> "exit status, after:\n" + err + out);
    return this;
  }

  /** Standard output, which must be exactly one JSON document. */
  public JsonNode json() {
    try {
      return JSON.readValue(out, JsonNode.class);
    } catch (IOException e) {
      throw new AssertionError("not one JSON document: " + out, e);
    }
  }

  /** Asserts exit status 2 and a message with these words and no stack trace. */
  public void expectBadInput(String... words) {
    expect(2);
    for (String word : words) {
      assertTrue(err.contains(word), () -> "'" + word + "' is not in: " + err);
    }
    assertFalse(err.contains("\tat "), err);
  }
}
