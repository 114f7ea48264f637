package org.lightloop.fetch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.lightloop.api.BadInputException;
import org.lightloop.testkit.Prerequisites;

/** Every fetch here names the test's own server as its mirror. */
@Timeout(60)
class FetcherTest {
  /** The usual check input, whose digests are published with the algorithms. */
  private static final byte[] DIGITS = "123456789".getBytes(UTF_8);

  private static final String MD5 = "25f9e794323b453885f5181f1b624d0b";
  private static final String CRC32C = "e3069283";
  private static final PublicSet PINNED =
      new PublicSet(
          "digits",
          "",
          "",
          "https://data.invalid/",
          List.of(new PublicSet.Part("a", Optional.of(new Checksum(Checksum.Kind.MD5, MD5)))));

  private final List<String> requests = new CopyOnWriteArrayList<>();
  private volatile Function<String, byte[]> content = _ -> DIGITS;
  private volatile List<String> hashes = List.of();
  private volatile int cutAfter = Integer.MAX_VALUE;
  private volatile long claimedLength;
  private volatile boolean servesRanges = true;
  private HttpServer server;
  @TempDir Path folder;

  @BeforeEach
  void serve() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0), 0);
    server.createContext("/files/", this::answer);
    server.start();
  }

  @AfterEach
  void stop() {
    server.stop(0);
  }

  @Test
  void fetchesOnceAndThenOnlyChecks() throws IOException {
    assertEquals(1, fetch(PINNED).get("downloaded"));
    assertEquals(0, fetch(PINNED).get("downloaded"));
    assertArrayEquals(DIGITS, Files.readAllBytes(folder.resolve("a")));
    assertEquals(List.of("GET a"), requests);
  }

  @Test
  void keepsNothingThatFailsItsChecksum() {
    content = _ -> "<html>log in</html>".getBytes(UTF_8);
    assertTrue(failure(PINNED).contains("does not match its checksum"));
    assertTrue(failure(PublicSet.named("mnist")).contains("does not match its checksum"));
    assertEquals(List.of(), List.of(folder.toFile().list()));
  }

  @Test
  void neverReplacesTheUsersFile() throws IOException {
    Files.writeString(folder.resolve("a"), "mine");
    assertThrows(BadInputException.class, () -> fetch(PINNED));
    assertEquals("mine", Files.readString(folder.resolve("a")));
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void continuesACutDownload(boolean ranges) throws IOException {
    servesRanges = ranges;
    cutAfter = 4;
    assertTrue(failure(PINNED).contains("continues where this stopped"));
    assertFalse(Files.exists(folder.resolve("a")));
    cutAfter = Integer.MAX_VALUE;
    fetch(PINNED);
    assertEquals(List.of("GET a", "GET a bytes=4-"), requests);
    assertArrayEquals(DIGITS, Files.readAllBytes(folder.resolve("a")));
  }

  @Test
  void startsAgainIfTheKeptPartWasWrong() throws IOException {
    Files.writeString(folder.resolve(".a.partial"), "xx");
    fetch(PINNED);
    assertEquals(List.of("GET a bytes=2-", "GET a"), requests);
  }

  @ParameterizedTest
  @ValueSource(strings = {"md5", "crc32c", "both"})
  void checksQuickDrawAgainstTheServersChecksum(String given) {
    PublicSet set = PublicSet.named("quickdraw");
    assertTrue(failure(set).contains("no checksum"));
    List<String> both = List.of("crc32c=" + base64(CRC32C), "md5=" + base64(MD5));
    hashes = both.stream().filter(hash -> given.equals("both") || hash.startsWith(given)).toList();
    content = _ -> "123456780".getBytes(UTF_8);
    assertTrue(failure(set).contains("does not match"));
    content = _ -> DIGITS;
    Map<String, Object> result = fetch(set);
    assertEquals(10, result.get("downloaded"));
    assertEquals("the server's own checksums", result.get("checked_by"));
    assertTrue(Files.exists(folder.resolve("eyeglasses.npy")));
  }

  @Test
  void refusesAMissingOrHugeFileAtOnce() {
    claimedLength = PublicSet.MAX_FILE_BYTES + 1;
    assertTrue(failure(PINNED).contains("above the limit"));
    content = _ -> null;
    assertTrue(failure(PINNED).contains("HTTP status 404"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"file:///data", "data", "https://me:hunter2@data.invalid/", "http://"})
  void refusesAMirrorThatIsNotAPlainWebFolder(String mirror) {
    Fetcher fetcher = new Fetcher(_ -> {});
    String message =
        assertThrows(
                BadInputException.class, () -> fetcher.fetch(PINNED, folder, Optional.of(mirror)))
            .getMessage();
    assertFalse(message.contains("hunter2"));
  }

  @Test
  void theBuiltInChecksumsFitTheRealMnist() {
    Path mnist = Prerequisites.realData("mnist");
    content =
        name -> {
          try {
            return Files.readAllBytes(mnist.resolve(name));
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        };
    assertEquals(4, fetch(PublicSet.named("mnist")).get("downloaded"));
  }

  private void answer(HttpExchange exchange) throws IOException {
    String name = exchange.getRequestURI().getPath().substring("/files/".length());
    String range = exchange.getRequestHeaders().getFirst("Range");
    requests.add(exchange.getRequestMethod() + " " + name + (range == null ? "" : " " + range));
    byte[] bytes = content.apply(name);
    hashes.forEach(hash -> exchange.getResponseHeaders().add("x-goog-hash", hash));
    if (bytes == null || exchange.getRequestMethod().equals("HEAD")) {
      exchange.sendResponseHeaders(bytes == null ? 404 : 200, -1);
    } else {
      int from = range == null || !servesRanges ? 0 : Integer.parseInt(range.replaceAll("\\D", ""));
      exchange.sendResponseHeaders(
          from > 0 ? 206 : 200, Math.max(claimedLength, bytes.length - from));
      exchange.getResponseBody().write(bytes, from, Math.min(cutAfter, bytes.length - from));
      exchange.getResponseBody().flush();
    }
    // Throws if bytes are owed, which makes the server hang up.
    exchange.getResponseBody().close();
  }

  private Map<String, Object> fetch(PublicSet set) {
    String mirror = "http://127.0.0.1:" + server.getAddress().getPort() + "/files";
    return new Fetcher(_ -> {}).fetch(set, folder, Optional.of(mirror));
  }

  private String failure(PublicSet set) {
    return assertThrows(IllegalStateException.class, () -> fetch(set)).getMessage();
  }

  private static String base64(String hex) {
    return Base64.getEncoder().encodeToString(HexFormat.of().parseHex(hex));
  }
}
