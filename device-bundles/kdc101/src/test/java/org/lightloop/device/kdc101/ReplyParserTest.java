package org.lightloop.device.kdc101;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.lightloop.api.device.DeviceException;

class ReplyParserTest {
  private static final String UNKNOWN = "3c04060081500100cd060000";
  private static final List<String> FRAMES =
      List.of(
          Recorded.INFO,
          Recorded.ENABLED,
          Recorded.NOT_HOMED,
          Recorded.HOMED,
          Recorded.AT_MINUS_TWO,
          Recorded.MOVED_TO_34551,
          Recorded.MOVED_TO_69108,
          Recorded.STOPPED_AT_94400);

  private final SplittableRandom random = new SplittableRandom(11);

  @Test
  void readsTheRecordedPositions() {
    List<Reply> replies =
        parse(
            new ReplyParser(),
            Recorded.NOT_HOMED
                + Recorded.AT_MINUS_TWO
                + Recorded.MOVED_TO_34551
                + Recorded.MOVED_TO_69108
                + Recorded.STOPPED_AT_94400);
    assertEquals(
        List.of(-3402019, -2, 34551, 69108, 94400), replies.stream().map(Reply::counts).toList());
    assertFalse(Status.of(replies.getFirst()).isHomed());
    assertTrue(Status.of(replies.getLast()).isHomed());
  }

  @Test
  void anySplitGivesTheSameMessages() {
    for (int round = 0; round < 300; round++) {
      List<String> sent = random.ints(20, 0, FRAMES.size()).mapToObj(FRAMES::get).toList();
      List<Reply> replies =
          parse(new ReplyParser(), String.join(random.nextBoolean() ? "" : UNKNOWN, sent));
      assertEquals(sent.size(), replies.size());
      for (int i = 0; i < sent.size(); i++) {
        byte[] frame = Recorded.HEX.parseHex(sent.get(i));
        assertEquals(frame[0] & 0xff | frame[1] << 8, replies.get(i).kind().id);
        assertArrayEquals(
            frame.length == 6
                ? Arrays.copyOfRange(frame, 2, 4)
                : Arrays.copyOfRange(frame, 6, frame.length),
            replies.get(i).data().array());
      }
    }
  }

  @Test
  void noiseIsRefusedAndThenSkipped() {
    for (int round = 0; round < 1000; round++) {
      byte[] bytes = new byte[random.nextInt(6, 600)];
      random.nextBytes(bytes);
      String noise = Recorded.HEX.formatHex(bytes);
      ReplyParser parser = new ReplyParser();
      assertThrows(DeviceException.class, () -> parse(parser, noise + Recorded.AT_MINUS_TWO));
      parser.seekInfo();
      assertEquals(
          List.of(Reply.Kind.INFO, Reply.Kind.HOMED),
          parse(parser, noise + Recorded.NOT_HOMED + Recorded.INFO + Recorded.HOMED).stream()
              .map(Reply::kind)
              .toList());
    }
  }

  private List<Reply> parse(ReplyParser parser, String hex) {
    byte[] bytes = Recorded.HEX.parseHex(hex);
    List<Reply> replies = new ArrayList<>();
    for (int from = 0, count; from < bytes.length; from += count) {
      count = Math.min(bytes.length - from, random.nextInt(1, random.nextBoolean() ? 8 : 513));
      parser.add(Arrays.copyOfRange(bytes, from, from + count), count);
      for (Optional<Reply> reply; (reply = parser.next()).isPresent(); ) {
        replies.add(reply.get());
      }
    }
    return replies;
  }
}
