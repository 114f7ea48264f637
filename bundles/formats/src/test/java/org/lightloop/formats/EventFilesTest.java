package org.lightloop.formats;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.sun.management.ThreadMXBean;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.SequenceInputStream;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.lightloop.api.BadInputException;
import org.lightloop.api.data.EventChunk;
import org.lightloop.api.data.EventRecording;
import org.lightloop.api.device.Size;
import org.lightloop.formats.events.DamagedStreamException;
import org.lightloop.formats.events.EventStream;
import org.lightloop.testkit.Mutations;
import org.lightloop.testkit.Prerequisites;

class EventFilesTest {
  static final String EVT3 = "% format EVT3;height=720;width=1280\n% end\n";
  static final String EVT2 = "% evt 2.0\n% geometry 1280x720\n";
  static final String DAT =
      "% Data file containing CD events.\n% Version 2\n% Width 304\n% Height 240\n";

  // The protocol's test vectors, whose expected events are those of OpenEB's decoders.
  static final String EVT3_WORDS =
      "2001 8FFF 6FFE 0064 2A80 3010 4801 4002 5081 A001 E014 F123 F000 7000 8000 6005 02CF 24FF"
          + " A000";
  static final String EVT2_WORDS = "8FFFFFFF 1FD40064 80000000 0167FACF A1800001";
  private static final List<String> EVT3_EVENTS =
      List.of(
          "640 100 on 16777214",
          "16 100 off 16777214",
          "27 100 off 16777214",
          "29 100 off 16777214",
          "40 100 off 16777214",
          "47 100 off 16777214",
          "1279 719 off 16777221",
          "rising 0 16777214",
          "falling 0 16777221");

  @TempDir Path folder;

  /** Each word is little-endian, and as wide as its digits. */
  static byte[] stream(String header, String words) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    bytes.writeBytes(header.getBytes(UTF_8));
    for (String word : words.split(" ")) {
      for (int end = word.length(); end > 0; end -= 2) {
        bytes.write(Integer.parseInt(word, end - 2, end, 16));
      }
    }
    return bytes.toByteArray();
  }

  private static List<String> listed(Callable<Optional<EventChunk>> next) throws Exception {
    List<String> events = new ArrayList<>();
    List<String> triggers = new ArrayList<>();
    for (var each = next.call(); each.isPresent(); each = next.call()) {
      EventChunk chunk = each.get();
      for (int at = 0; at < chunk.count(); at++) {
        events.add(
            chunk.x()[at]
                + " "
                + chunk.y()[at]
                + (chunk.on()[at] ? " on " : " off ")
                + chunk.micros()[at]);
      }
      for (EventChunk.Trigger edge : chunk.triggers()) {
        triggers.add(
            (edge.rising() ? "rising " : "falling ") + edge.channel() + " " + edge.micros());
      }
    }
    events.addAll(triggers);
    return events;
  }

  private EventRecording open(byte[] bytes) throws IOException {
    return new InstalledFormats()
        .openEvents(Files.write(folder.resolve("a.raw"), bytes))
        .orElseThrow();
  }

  private List<String> events(String header, String words) throws Exception {
    try (EventRecording recording = open(stream(header, words))) {
      return listed(recording::next);
    }
  }

  private Map<String, Object> totals(byte[] bytes) throws IOException {
    try (EventRecording recording = open(bytes)) {
      return EventTotals.of(recording);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "faery/evt2.raw, 521252, 185861, 913716224, 913812095, 128979953, 216346680",
    "expelliarmus/evt3_sample.raw, 219596, 115532, 11718656, 11727457, 159113225, 85638051",
    "tonic/sample_ncars.dat, 2009, 1350, 0, 99952, ,"
  })
  void realRecordingsGiveTheFiguresOfOtherDecoders(
      String name, long events, long on, long first, long last, Long sumX, Long sumY)
      throws IOException {
    byte[] whole = Files.readAllBytes(Prerequisites.realData("events/" + name));
    Map<String, Object> facts = totals(whole);
    assertEquals(
        List.of(events, on, first, last, false),
        Stream.of("events", "on", "first_us", "last_us", "cut").map(facts::get).toList());
    if (sumX != null) {
      assertEquals(List.of(sumX, sumY), List.of(facts.get("sum_x"), facts.get("sum_y")));
    }
    Map<String, Object> ofCut = totals(Arrays.copyOf(whole, whole.length - 1));
    assertEquals(true, ofCut.get("cut"));
    assertTrue(events - (long) ofCut.get("events") <= 1, ofCut.toString());
  }

  @Test
  void theTestVectorsDecodeAcrossTheWrap() throws Exception {
    assertEquals(EVT3_EVENTS, events(EVT3, EVT3_WORDS));
    assertEquals(
        List.of("640 100 on 17179869183", "1279 719 off 17179869189", "rising 0 17179869190"),
        events(EVT2, EVT2_WORDS));
  }

  @Test
  void wordsMaySplitAtAnyByte() throws Exception {
    InputStream trickle =
        new ByteArrayInputStream(stream(EVT3, EVT3_WORDS)) {
          @Override
          public synchronized int read(byte[] into, int from, int length) {
            return super.read(into, from, 1);
          }
        };
    assertEquals(EVT3_EVENTS, listed(new EventStream(trickle)::next));
  }

  @Test
  void onlyAChangedTimeHighZeroesTimeLowAndOnlyALargeFallWraps() throws Exception {
    assertEquals(
        List.of(
            "1 0 off 4103",
            "2 0 off 4098",
            "3 0 off 8388608",
            "4 0 off 16777216",
            "5 0 off 33554432"),
        events(EVT3, "8001 6007 0000 8001 2001 6002 2002 8800 2003 8000 2004 8FFF 8000 2005"));
  }

  @Test
  void datWrapsOnceEvenIfEventsAreOutOfOrderThere() throws Exception {
    assertEquals(
        List.of(
            "1 2 on 4294967294", "3 0 off 4294967297", "4 0 off 4294967295", "5 0 off 4294967298"),
        events(
            DAT, "0C 08 FFFFFFFE 10008001 00000001 00000003 FFFFFFFF 00000004 00000002 00000005"));
    assertEquals(List.of("rising 3 7"), events(DAT, "0E 08 00000007 0C000001"));
  }

  @Test
  void headersAsCamerasWriteThem() throws Exception {
    assertEquals(
        List.of("1 2 off 151552"), events("% evt 3.0\r\n% note für\r\n", "8025 0002 2001"));
    assertEquals(List.of("0 1 on 274254144"), events(EVT2, "80416325 10000001"));
    assertEquals(List.of("1 2 off 0"), events(EVT3, "2025 0A41 8000 2007 0002 2001"));
    for (String header : List.of(EVT2, EVT3)) {
      try (EventRecording recording = open(stream(header, ""))) {
        assertEquals(Optional.of(new Size(720, 1280)), recording.sensor());
      }
    }
  }

  @Test
  void anEndlessHeaderIsRefused() {
    for (String header : List.of("% a b\n".repeat(1001), "% " + "a".repeat(5000))) {
      String message = assertThrows(BadInputException.class, () -> events(header, "")).getMessage();
      assertTrue(message.contains("1000 lines") || message.contains("4096 bytes"), message);
    }
  }

  @Test
  void aCutFileGivesItsWholeEventsAndSaysSo() throws IOException {
    byte[] whole = stream(EVT3, "8000 0001 2001 3010 4003");
    String expected = "0 whole,0 cut,0 whole,0 cut,0 cut,0 cut,1 whole,1 cut,1 cut,1 cut,3 whole";
    List<String> found = new ArrayList<>();
    for (int length = EVT3.length(); length <= whole.length; length++) {
      Map<String, Object> facts = totals(Arrays.copyOf(whole, length));
      found.add(facts.get("events") + ((boolean) facts.get("cut") ? " cut" : " whole"));
    }
    assertEquals(expected, String.join(",", found));

    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(packed)) {
      out.write(stream(EVT3, "8000 0001" + " 2001".repeat(50_000)));
    }
    Map<String, Object> facts = totals(Arrays.copyOf(packed.toByteArray(), packed.size() - 4));
    assertEquals(List.of(50_000L, true), List.of(facts.get("events"), facts.get("cut")));
  }

  @ParameterizedTest
  @CsvSource({
    "% format EVT21;height=720;width=1280|, '', EVT 2.1",
    "% evt 2.1|, '', EVT 2.1",
    "% Version 1|, 00 08, DAT version 1",
    "% Version 2|, 28 10, type 40",
    "% Date today|, 8000, names no event format",
    "% evt 3.0|% geometry 0x7|, '', impossible sensor size",
    "% evt 3.0|% geometry 12, '', within its header",
    "% evt 3.0|% geometry 16x16|, 8000 0010 2000, outside 16x16",
    "% evt 3.0|, 8800 8001, runs backwards",
    "% Version 2|, 00 08 10000000 00000000 00000001 00000000, runs backwards"
  })
  void refusalsNameTheCause(String header, String words, String cause) {
    String message =
        assertThrows(BadInputException.class, () -> events(header.replace('|', '\n'), words))
            .getMessage();
    assertTrue(message.startsWith(folder.toString()) && message.contains(cause), message);
  }

  @Test
  void damageIsRefusedOrGivesEventsWithinTheSensor() {
    for (byte[] sample :
        List.of(
            stream(EVT3, EVT3_WORDS),
            stream(EVT2, EVT2_WORDS),
            stream(DAT, "0C 08 00000001 10008001 00000002 00000003"))) {
      Mutations.survivors(
          sample,
          DamagedStreamException.class,
          bytes -> {
            EventStream stream = new EventStream(new ByteArrayInputStream(bytes));
            Size sensor = stream.sensor().orElse(new Size(1 << 14, 1 << 14));
            for (var each = stream.next(); each.isPresent(); each = stream.next()) {
              EventChunk chunk = each.get();
              for (int at = 0; at < chunk.count(); at++) {
                assertTrue(
                    chunk.x()[at] < sensor.width()
                        && chunk.y()[at] < sensor.height()
                        && chunk.micros()[at] >= 0);
              }
            }
            return stream.isCut();
          });
    }
  }

  @Test
  void aLongStreamIsDecodedInConstantMemory() throws IOException {
    StringBuilder turn = new StringBuilder("0001");
    for (int high = 0; high < 4096; high++) {
      turn.append(" %04X 3800 4FFF 4FFF 50FF".formatted(0x8000 | high));
    }
    byte[] words = stream("", turn.toString());
    List<InputStream> parts =
        new ArrayList<>(List.of(new ByteArrayInputStream(stream(EVT3, "8000"))));
    IntStream.range(0, 300).forEach(_ -> parts.add(new ByteArrayInputStream(words)));
    EventStream stream = new EventStream(new SequenceInputStream(Collections.enumeration(parts)));
    var threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    long before = threads.getCurrentThreadAllocatedBytes();
    long events = 0;
    for (var chunk = stream.next(); chunk.isPresent(); chunk = stream.next()) {
      events += chunk.get().count();
    }
    assertTrue(threads.getCurrentThreadAllocatedBytes() - before < 2_000_000);
    assertEquals(300L * 4096 * 32, events);
    assertEquals((300L << 24) - 4096, stream.micros());
  }
}
