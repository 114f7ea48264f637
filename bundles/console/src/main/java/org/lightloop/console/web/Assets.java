package org.lightloop.console.web;

import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.jetty.http.HttpStatus;

/** The page, scripts and styles in this bundle. They hold no data, and so need no token. */
final class Assets {
  private static final Pattern PATH = Pattern.compile("(?:/[a-z-]+){1,3}\\.(html|js|css|svg)");
  private static final Map<String, String> TYPES =
      Map.of(
          "html", "text/html", "js", "text/javascript", "css", "text/css", "svg", "image/svg+xml");

  private Assets() {}

  static void serve(String path, Exchange exchange) throws IOException {
    Matcher file = PATH.matcher(path.equals("/") ? "/index.html" : path);
    try (InputStream bytes =
        file.matches() ? Assets.class.getResourceAsStream("/pages" + file.group()) : null) {
      if (bytes == null) {
        throw new Refusal(HttpStatus.NOT_FOUND_404, "the console has no such page");
      }
      exchange.send(
          HttpStatus.OK_200, TYPES.get(file.group(1)) + "; charset=utf-8", bytes.readAllBytes());
    }
  }
}
