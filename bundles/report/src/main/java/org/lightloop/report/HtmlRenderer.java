package org.lightloop.report;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import org.lightloop.api.report.Figure;
import org.lightloop.api.report.Report;
import org.lightloop.api.report.ReportRenderer;
import org.osgi.service.component.annotations.Component;

/** Lays out the page: the title, a card of metrics for each variant, then the sections. */
@Component
public final class HtmlRenderer implements ReportRenderer {
  private static final String HEAD =
      """
      <!DOCTYPE html>
      <html lang="en"><head><meta charset="utf-8">
      <meta name="viewport" content="width=device-width, initial-scale=1">
      <meta http-equiv="Content-Security-Policy"
        content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
      <title>%s%s</title>
      """;
  private static final String SIMULATED =
      """
      <p class="simulated"><strong>Simulated.</strong> These results come from a simulated bench,
      not from real optics.</p>
      """;

  @Override
  public String render(Report report) {
    Markup page = new Markup().add(HEAD, report.title(), report.simulated() ? " (simulated)" : "");
    page.addVerbatim("<style>\n" + styleSheet() + "</style></head>\n<body><main>\n");
    page.add("<p class=\"brand\">Lightloop</p><h1>%s</h1>\n", report.title());
    page.add(report.simulated() ? SIMULATED : "").add("<div class=\"cards\">");
    report
        .metrics()
        .forEach((variant, metrics) -> card(page, variant, metrics, report.simulated()));
    page.add("</div>\n<div class=\"sections\">\n");
    for (Report.Section section : report.sections()) {
      page.add(
          "<section><h2>%s</h2><p>%s</p><div class=\"figures\">\n",
          section.heading(), section.explanation());
      section.figures().forEach(figure -> figure(page, figure));
      page.add("</div></section>\n");
    }
    return page.add("</div></main></body></html>\n").toString();
  }

  private static void card(
      Markup page, String variant, Map<String, Double> metrics, boolean simulated) {
    page.add(
        "<div class=\"card\"><h3>%s <small>%s</small></h3><dl>",
        variant, simulated ? "simulated" : "");
    metrics.forEach(
        (name, value) ->
            page.add(
                "<div><dt>%s</dt><dd>%s</dd></div>",
                name.replace('_', ' '),
                isShare(name, value) ? Markup.number(100 * value) + "%" : Markup.number(value)));
    page.add("</dl>");
    metrics.entrySet().stream()
        .limit(1)
        .filter(headline -> isShare(headline.getKey(), headline.getValue()))
        .forEach(
            headline ->
                page.add(
                    "<div class=\"bar\"><span style=\"width:%.1f%%\"></span></div>",
                    100 * headline.getValue()));
    page.add("</div>");
  }

  private static boolean isShare(String metric, double value) {
    return (metric.endsWith("accuracy") || metric.endsWith("_rate")) && value >= 0 && value <= 1;
  }

  private static void figure(Markup page, Figure figure) {
    boolean wide = figure instanceof Figure.Gallery || figure instanceof Figure.Table;
    page.add(
        "<figure class=\"%s\"><figcaption>%s</figcaption>", wide ? "wide" : "", figure.title());
    switch (figure) {
      case Figure.Chart chart -> new ChartDrawing(chart).addTo(page);
      case Figure.Confusion confusion -> Tables.confusion(page, confusion);
      case Figure.Gallery gallery -> Tables.gallery(page, gallery);
      case Figure.Violins violins -> ViolinDrawing.add(page, violins);
      case Figure.Table table -> Tables.text(page, table);
    }
    page.add("</figure>\n");
  }

  private static String styleSheet() {
    try (InputStream in = HtmlRenderer.class.getResourceAsStream("report.css")) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
