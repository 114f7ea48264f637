package org.lightloop.mqtt.protocol;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TopicsTest {
  @ParameterizedTest
  @CsvSource({
    "a/b, a/b, true",
    "a/b, a/b/c, false",
    "a/b/c, a/b, false",
    "a/+, a/b, true",
    "a/+, a/, true",
    "a/+, a, false",
    "a/#, a, true",
    "a/#, a/b/c, true",
    "a/#, ab, false",
    "a/#, a/+/#, true",
    "a/+, a/+, true",
    "a/b, a/+, false",
    "a/+, a/#, false",
    "a/b/#, a/#, false",
    "a/b/#, +/b/c, false",
    "a/+/c, a/#, false"
  })
  void aFilterCoversOnlyWhatItWhollyMatches(String filter, String other, boolean covers) {
    assertEquals(covers, Topics.covers(filter, other));
  }

  @ParameterizedTest
  @CsvSource({
    "'#', true",
    "+/+, true",
    "a/+/#, true",
    "a/#/b, false",
    "a+, false",
    "a/b#, false",
    "'', false"
  })
  void wildcardsStandAsWholeLevels(String filter, boolean valid) {
    assertEquals(valid, Topics.isFilter(filter));
  }
}
