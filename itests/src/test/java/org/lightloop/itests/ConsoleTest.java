package org.lightloop.itests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.InputStream;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.lightloop.itests.harness.Browser;
import org.lightloop.itests.harness.Child;
import org.lightloop.itests.harness.FollowedRun;
import org.lightloop.itests.harness.Product;
import org.lightloop.itests.harness.RawHttp;
import org.lightloop.itests.harness.TestBundle;
import org.lightloop.itests.harness.TinyExperiment;
import org.lightloop.mqtt.protocol.ServerIdentity;
import org.lightloop.testkit.Prerequisites;

/** The web console of one controller: in a browser, and request by request. */
class ConsoleTest {
  private static final String TITLE = "<u onclick=alert(1)>run&amp;";
  private static final List<String> CLASSES = List.of("<u>left", "\"><u id='right'>");
  private static final String DRIVER = "org.example.braked";
  private static final Path SCREENSHOTS = Prerequisites.root().resolve("itests/target/screenshots");

  /** Every name holds this element, and no page has one of its own. */
  private static final String MARKUP_FROM_NAMES = "document.querySelectorAll('u').length";

  @TempDir static Path folder;
  private static Product product;
  private static Child controller;
  private static URI address;
  private static RawHttp http;
  private static String token;
  private static String authorization;
  private static JsonNode unwatched;

  @BeforeAll
  static void serve() throws IOException {
    product = new Product(folder);
    Files.writeString(
        Files.createDirectories(product.home()).resolve("controller.yaml"),
        "console: {upload_megabytes: 1}\n");
    controller = product.serve();
    findConsole();
    writeExperiment();
    unwatched = start("bench.devices.dmd.driver=sim-dmd").await("completed");
  }

  private static void findConsole() {
    address = URI.create(product.run("console").expect(0).out().strip());
    http = new RawHttp(address);
    token = address.getFragment().replace("token=", "");
    authorization = "Authorization: Bearer " + token;
  }

  @AfterAll
  static void stop() {
    product.close();
  }

  @Test
  void aBrowserWatchesARunUploadsADriverAndSeesTheRunFinish() throws IOException {
    // With this delay the run would outlast the test, so only the upload lets it finish.
    product.call("bundle/install", Map.of("jar", driver("1.0.0", 500).toString()));
    try (Browser browser = new Browser(folder);
        Socket _ = http.send("POST /api/stream", "", authorization)) {
      unlock(browser);
      FollowedRun run =
          start("bench.devices.dmd.driver=braked-dmd", "bench.devices.dmd.label=<u>mine");
      watch(browser, run);

      browser.click("nav a", "Bundles");
      browser.await(".bundles li", DRIVER + "1.0.0");
      Path broken = Files.writeString(folder.resolve("broken.jar"), "not a jar");
      browser.type(".drop input", "", broken.toString());
      browser.await(".notice.bad", "The file");
      assertEquals("running", run.state().path("status").asText());
      browser.type(".drop input", "", driver("2.0.0", 0).toString());
      browser.await(".notice.good", "Updated " + DRIVER);
      browser.await(".bundles li", DRIVER + "2.0.0");

      browser.click("nav a", "Timeline");
      browser.await(".events li", "Replaced " + DRIVER);
      browser.click(".events a", TITLE);
      browser.await(".identity .lamp", "completed");
      browser.await(".score", "adapted simulated");
      JsonNode result = run.result();
      assertEquals(1, result.path("swaps").asInt());
      assertEquals(unwatched.at("/result/parameters_sha256"), result.path("parameters_sha256"));
      assertEquals(unwatched.at("/result/metrics"), result.path("metrics"));
      readReport(browser);
      changeBundlesAndLoseTheConnection(browser);
    }
  }

  private static void unlock(Browser browser) {
    browser.emulate(1366, 900, "light");
    browser.open(address.resolve("/").toString());
    browser.await("h1", "needs its token");
    browser.open(address.toString());
    browser.await("#link", "Live");
    assertFalse(browser.evaluate("location.href + document.cookie").asText().contains(token));
  }

  private static void watch(Browser browser, FollowedRun run) throws IOException {
    run.awaitThat("adapts", () -> run.progress().path("phase").asText().contains("adapt"));
    // A browser that comes late still gets the pre-training's curve.
    browser.open("about:blank");
    browser.open(address.resolve("/#/runs/" + run.id()).toString());
    browser.await("h1", TITLE);
    browser.await(".identity", "Simulated");
    browser.await(".chart:has(.curve)", "pretrain");
    browser.await(".pair:has(canvas)", "twin");
    browser.type("button", "Pause", Browser.ENTER);
    browser.await(".identity .lamp", "paused");
    browser.type("button:focus:not([aria-busy])", "Resume", Browser.ENTER);
    browser.await(".identity .lamp", "running");
    browser.click("button", "Cancel");
    browser.click("dialog button", "Back");

    browser.click("nav a", "Devices");
    browser.await(".device:has(canvas)", "spikes");
    browser.await(".device", "<u>DMD</u>, serial \"><u>1");
    browser.click(".device summary", "Settings");
    browser.await(".setting", "label<u>mineWritten on <u>its</u> lid.");
    lookAtEveryPage(browser, run.id());
    assertTrue(
        http.get("/metrics", authorization)
            .body()
            .contains("\nlightloop_run_exposures_total{run=\"" + run.id()));
  }

  /** Leaves screenshots for a person, and checks what a program can. */
  private static void lookAtEveryPage(Browser browser, String id) throws IOException {
    Map<String, String> awaited =
        Map.of(
            "overview",
            ".pair",
            "runs",
            ".id",
            "runs/" + id,
            ".chart",
            "devices",
            ".device canvas",
            "bundles",
            ".bundles summary",
            "timeline",
            ".events li");
    for (var page : awaited.entrySet()) {
      browser.open(address.resolve("/#/" + page.getKey()).toString());
      browser.await(page.getValue(), "");
      for (int width : List.of(360, 1366)) {
        String theme = width == 360 ? "dark" : "light";
        String name = page.getKey().replace("s/" + id, "") + "-" + width + "-" + theme;
        browser.emulate(width, 900, theme);
        browser.screenshot(SCREENSHOTS.resolve(name + ".png"));
        assertTrue(
            browser.evaluate("document.body.scrollWidth <= innerWidth").asBoolean(),
            name + " scrolls sideways");
      }
      assertEquals(0, browser.evaluate(MARKUP_FROM_NAMES).asInt(), page.getKey());
    }
    assertEquals(
        List.of(),
        browser.complaints().stream().filter(it -> !it.contains("401 (Unauthorized)")).toList());
  }

  private static void readReport(Browser browser) {
    browser.click("a", "Open report");
    browser.await("iframe", "");
    browser.inFrame(true);
    browser.await("h1", TITLE);
    CLASSES.forEach(name -> browser.await("figure", name));
    assertEquals(0, browser.evaluate(MARKUP_FROM_NAMES).asInt());
    browser.inFrame(false);
  }

  private static void changeBundlesAndLoseTheConnection(Browser browser) {
    browser.click("nav a", "Bundles");
    browser.type("input[type=search]", "", "braked");
    browser.type("[aria-label='Update " + DRIVER + "']", "", Browser.ENTER);
    browser.await(".notice.good", "Updated " + DRIVER);
    browser.type("[aria-label='Remove " + DRIVER + "']", "", Browser.ENTER);
    browser.click("dialog button", "Remove");
    browser.await(".notice.good", "Removed " + DRIVER);

    product.call("feature/remove", Map.of("name", "console"));
    try {
      browser.await("#banner", "connection to the controller is lost");
    } finally {
      product.call("feature/install", Map.of("name", "console"));
      findConsole();
    }
    // The new server has a new token.
    browser.type("#token", "", address + Browser.ENTER);
    browser.await("#link", "Live");
  }

  @Test
  void itIsOnLoopbackAndNeedsItsTokenItsOriginAndItsHost() throws IOException {
    assertEquals("127.0.0.1", address.getHost());
    for (String path : List.of("stream", "upload", "report", "command/run/list")) {
      assertEquals(401, http.post("/api/" + path, "").status(), path);
      assertEquals(
          401,
          http.post("/api/" + path + "?token=" + token, "", "Cookie: token=" + token).status());
      assertEquals(
          403, http.post("/api/" + path, "", authorization, "Origin: http://127.0.0.1:1").status());
      assertEquals(
          403, http.post("/api/" + path, "", authorization, "Host: other.example").status());
    }
    assertEquals(403, http.get("/", "Host: other.example:" + address.getPort()).status());
    assertEquals(405, http.get("/api/command/run/cancel", authorization).status());
    assertEquals(404, http.post("/api/command/stop", "", authorization).status());
    assertTrue(http.get("/").text().contains("Content-Security-Policy: default-src 'none';"));

    String told =
        controller.out()
            + controller.err()
            + Files.readString(product.home().resolve("logs/lightloop.log"))
            + product.call("status", Map.of());
    assertTrue(controller.out().contains(address.resolve("/").toString()));
    assertFalse(told.contains(token));
  }

  @Test
  void healthIsOpenAndMetricsTakeTheirOwnToken() throws IOException {
    assertEquals("{\"status\":\"ok\"}", http.get("/health").body());
    assertEquals(401, http.get("/metrics").status());
    String reader =
        "Authorization: Bearer "
            + product.run("console", "--metrics-token").expect(0).out().strip();
    assertTrue(http.get("/metrics", reader).body().contains("\nlightloop_broker_connected 1\n"));
    assertEquals(401, http.post("/api/command/run/list", "", reader).status());
  }

  @Test
  void aTicketOpensOneReportOnceAndNoOtherFile() throws IOException {
    String run = "{\"id\": \"" + unwatched.path("id").asText() + "\"}";
    String ticket = http.post("/api/report", run, authorization).json().path("result").asText();
    assertTrue(http.get(ticket).text().contains("Content-Security-Policy: sandbox;"));
    assertEquals(404, http.get(ticket).status());
    assertEquals(400, http.post("/api/report", "{\"id\": \"..\"}", authorization).status());
    for (String path :
        List.of(
            "/report/../../connection.json",
            "/report/%2e%2e/result.json",
            "/../META-INF/MANIFEST.MF",
            "/OSGI-INF/")) {
      assertTrue(Set.of(400, 404).contains(http.get(path, authorization).status()), path);
    }

    Path report = Path.of(unwatched.path("report").asText());
    Files.delete(report);
    Files.createSymbolicLink(report, product.home().resolve("connection.json"));
    assertEquals(404, http.post("/api/report", run, authorization).status());
  }

  @Test
  void anUploadAboveTheLimitIsRefusedAndLeavesNothing() throws IOException {
    int tooMany = (1 << 20) + 1;
    assertEquals(
        413, http.post("/api/upload", "", authorization, "Content-Length: " + tooMany).status());
    String unannounced = Integer.toHexString(tooMany) + "\r\n" + "x".repeat(tooMany);
    assertEquals(
        413,
        http.post("/api/upload", unannounced, authorization, "Transfer-Encoding: chunked")
            .status());
    try (Stream<Path> left = Files.list(product.home().resolve("console/uploads"))) {
      assertEquals(List.of(), left.toList());
    }
  }

  @Test
  void aSecondControllerGetsAPortOfItsOwnAndCanUseTls() throws Exception {
    try (Product second = new Product(Files.createDirectory(folder.resolve("second")))) {
      Path home = Files.createDirectories(second.home());
      String request =
          "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=lab"
              + " -addext subjectAltName=IP:127.0.0.1 -keyout lab.key -out lab.crt";
      Prerequisites.require(
          Files.isExecutable(Path.of("/usr/bin/openssl")), "openssl is not installed");
      new Child(
              new ProcessBuilder(request.split(" ")).directory(home.toFile()),
              home.resolve("out"),
              home.resolve("err"))
          .finish()
          .expect(0);
      Files.writeString(
          home.resolve("controller.yaml"), "console: {certificate: lab.crt, key: lab.key}\n");
      second.serve();
      URI url = URI.create(second.call("status", Map.of()).at("/console/url").asText());
      assertEquals("https", url.getScheme());
      assertNotEquals(address.getPort(), url.getPort());
      try (HttpClient client = HttpClient.newBuilder().sslContext(trusting(home)).build()) {
        HttpRequest metrics =
            HttpRequest.newBuilder(url.resolve("/metrics"))
                .header("Authorization", "Bearer " + token)
                .build();
        assertEquals(
            401, client.send(metrics, HttpResponse.BodyHandlers.discarding()).statusCode());
      }
    }
  }

  private static SSLContext trusting(Path home) throws Exception {
    var identity =
        ServerIdentity.of(
            "console",
            "127.0.0.1",
            Optional.of(home.resolve("lab.crt")),
            Optional.of(home.resolve("lab.key")));
    TrustManagerFactory anchors = TrustManagerFactory.getInstance("PKIX");
    anchors.init(identity.orElseThrow().store("any"));
    SSLContext tls = SSLContext.getInstance("TLS");
    tls.init(null, anchors.getTrustManagers(), null);
    return tls;
  }

  private static FollowedRun start(String... settings) {
    return product.follow(
        product.call("run/start", Map.of("experiment", TITLE + ".yaml", "set", List.of(settings))));
  }

  /** The tiny experiment, on pictures that are lit on the left or on the right. */
  private static void writeExperiment() throws IOException {
    for (int side = 0; side < CLASSES.size(); side++) {
      Path pictures = Files.createDirectories(folder.resolve("sides").resolve(CLASSES.get(side)));
      for (int top = 0; top < 18; top++) {
        BufferedImage picture = new BufferedImage(28, 28, BufferedImage.TYPE_BYTE_GRAY);
        for (int pixel = 0; pixel < 100; pixel++) {
          picture.setRGB(3 + 12 * side + pixel % 10, top + pixel / 10, 0xffffff);
        }
        ImageIO.write(picture, "png", pictures.resolve(top + ".png").toFile());
      }
    }
    String tiny = Files.readString(TinyExperiment.writeTo(folder));
    Files.writeString(
        folder.resolve(TITLE + ".yaml"),
        tiny.replaceFirst("data: .*", "data: {path: sides}")
            .replace("training: {samples: 300", "training: {samples: 2500"));
  }

  private static Path driver(String version, int delayMillis) throws IOException {
    try (InputStream bytes = ConsoleTest.class.getResourceAsStream("/braked-dmd.java.txt")) {
      String source = new String(bytes.readAllBytes(), StandardCharsets.UTF_8);
      return new TestBundle(DRIVER, version, source.replace("DELAY_MILLIS", "" + delayMillis))
          .providing("org.lightloop.api.device.Driver")
          .writeTo(folder.resolve(version));
    }
  }
}
