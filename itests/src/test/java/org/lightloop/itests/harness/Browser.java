package org.lightloop.itests.harness;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.regex.Pattern;
import org.lightloop.testkit.Eventually;
import org.lightloop.testkit.Prerequisites;

/**
 * Headless Chromium, steered through chromedriver's WebDriver protocol. It reaches only loopback.
 */
public final class Browser implements AutoCloseable {
  public static final String ENTER = "\uE007";

  private static final Path CHROMIUM = Path.of("/usr/bin/chromium");
  private static final Path DRIVER = Path.of("/usr/bin/chromedriver");
  private static final String ELEMENT = "element-6066-11e4-a52e-4f735466cecf";
  private static final List<String> FLAGS =
      List.of(
          "--headless",
          // The sandbox does not work for root, who runs the tests in a container.
          "--no-sandbox",
          "--disable-gpu",
          "--disable-dev-shm-usage",
          "--disable-background-networking",
          "--disable-component-update",
          "--disable-quic",
          "--disable-sync",
          "--no-first-run",
          "--no-proxy-server",
          "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1");

  private final HttpClient http =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private final Child driver;
  private String address;

  /** Keeps the browser's profile and the driver's output in the {@code folder}. */
  public Browser(Path folder) throws IOException {
    Prerequisites.require(
        Files.isExecutable(CHROMIUM) && Files.isExecutable(DRIVER),
        "chromium and chromium-driver are not installed");
    driver =
        new Child(
            new ProcessBuilder(DRIVER.toString(), "--port=0"),
            folder.resolve("driver.out"),
            folder.resolve("driver.err"));
    try {
      Pattern started = Pattern.compile("successfully on port (\\d+)\\.");
      Eventually.holds("chromedriver listens", () -> started.matcher(driver.out()).find());
      address =
          "http://127.0.0.1:"
              + started.matcher(driver.out()).results().findFirst().orElseThrow().group(1)
              + "/session";
      List<String> flags = new ArrayList<>(FLAGS);
      flags.add("--user-data-dir=" + folder.resolve("profile"));
      Map<String, Object> wanted =
          Map.of(
              "goog:chromeOptions", Map.of("binary", CHROMIUM.toString(), "args", flags),
              "goog:loggingPrefs", Map.of("browser", "WARNING"));
      address +=
          "/"
              + post("", Map.of("capabilities", Map.of("alwaysMatch", wanted)))
                  .path("sessionId")
                  .asText();
    } catch (RuntimeException | AssertionError e) {
      driver.kill();
      throw e;
    }
  }

  public void open(String url) {
    post("/url", Map.of("url", url));
  }

  /** The value of a JavaScript expression, in which the {@code values} are {@code arguments}. */
  public JsonNode evaluate(String expression, Object... values) {
    return post("/execute/sync", Map.of("script", "return " + expression, "args", List.of(values)));
  }

  /** Waits until a visible element that the CSS selector matches shows this text. */
  public void await(String selector, String text) {
    find(selector, text);
  }

  public void click(String selector, String text) {
    post(find(selector, text) + "/click", Map.of());
  }

  /** Gives the element the focus and types. A file field takes a path. */
  public void type(String selector, String text, String keys) {
    post(find(selector, text) + "/value", Map.of("text", keys));
  }

  /** Looks at the page's first frame from now on, or at the page again. */
  public void inFrame(boolean inside) {
    post("/frame", Collections.singletonMap("id", inside ? 0 : null));
  }

  /** Takes on a screen's size and its {@code light} or {@code dark} theme. */
  public void emulate(int width, int height, String theme) {
    devTools(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", width, "height", height, "deviceScaleFactor", 1, "mobile", false));
    devTools(
        "Emulation.setEmulatedMedia",
        Map.of("features", List.of(Map.of("name", "prefers-color-scheme", "value", theme))));
  }

  public void screenshot(Path file) throws IOException {
    Files.createDirectories(file.getParent());
    Files.write(file, Base64.getDecoder().decode(send(request("/screenshot")).asText()));
  }

  /** The warnings and errors in the browser's console since the last call. */
  public List<String> complaints() {
    return post("/se/log", Map.of("type", "browser")).findValuesAsText("message");
  }

  @Override
  public void close() {
    try (http) {
      send(request("").DELETE());
    } finally {
      driver.terminate();
    }
  }

  private String find(String selector, String text) {
    AtomicReference<JsonNode> found = new AtomicReference<>();
    String search =
        "[...document.querySelectorAll(arguments[0])].find(it => it.checkVisibility() &&"
            + " it.textContent.includes(arguments[1]))";
    Eventually.holds(
        "the page has '" + text + "' in " + selector,
        () -> {
          found.set(evaluate(search, selector, text));
          return found.get().has(ELEMENT);
        });
    return "/element/" + found.get().path(ELEMENT).asText();
  }

  private void devTools(String command, Map<String, ?> parameters) {
    post("/goog/cdp/execute", Map.of("cmd", command, "params", parameters));
  }

  private JsonNode post(String path, Map<String, ?> body) {
    return send(
        request(path)
            .POST(HttpRequest.BodyPublishers.ofString(Outcome.JSON.valueToTree(body).toString())));
  }

  private HttpRequest.Builder request(String path) {
    return HttpRequest.newBuilder(URI.create(address + path)).timeout(Eventually.LIMIT);
  }

  private JsonNode send(HttpRequest.Builder request) {
    try {
      HttpResponse<String> response =
          http.send(request.build(), HttpResponse.BodyHandlers.ofString());
      assertEquals(200, response.statusCode(), response::body);
      return Outcome.JSON.readTree(response.body()).path("value");
    } catch (IOException | InterruptedException e) {
      throw new AssertionError("chromedriver did not answer", e);
    }
  }
}
