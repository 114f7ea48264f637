package org.lightloop.report;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.DoubleStream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.lightloop.api.report.Figure;
import org.lightloop.api.report.Report;

class HtmlRendererTest {
  private static final Figure.Picture WRAPPED =
      new Figure.Picture(1, 3, new float[] {0.25f, 1.25f, 0.5f}, Figure.Palette.PHASE);

  @Test
  void allTextStaysText() {
    String hostile = "<script a=\"1\">%s&";
    String page = render(hostile, true);
    assertFalse(page.contains("<script") || page.contains("a=\"1\""));
    assertTrue(page.contains("<h1>&lt;script a=&quot;1&quot;&gt;%s&amp;</h1>"));
  }

  @Test
  void numbersAreTheSameInEveryLocale() {
    String here = render("a", true);
    Locale original = Locale.getDefault();
    try {
      for (String tag : List.of("de-DE", "ar-EG")) {
        Locale.setDefault(Locale.forLanguageTag(tag));
        assertEquals(here, render("a", true));
      }
    } finally {
      Locale.setDefault(original);
    }
    assertTrue(here.contains("<dd>88.25%</dd>") && !here.contains("NaN"));
  }

  @Test
  void saysWhenItIsSimulatedAndOnlyThen() {
    assertTrue(render("a", true).contains("<strong>Simulated."));
    assertFalse(
        render("a", false).split("<body>")[1].toLowerCase(Locale.ROOT).contains("simulated"));
  }

  @Test
  void phaseWrapsAround() throws IOException {
    byte[] png = Base64.getDecoder().decode(Png.dataUrl(WRAPPED).split(",")[1]);
    BufferedImage image = ImageIO.read(new ByteArrayInputStream(png));
    assertEquals(image.getRGB(0, 0), image.getRGB(1, 0));
    assertNotEquals(image.getRGB(0, 0), image.getRGB(2, 0));
  }

  @ParameterizedTest
  @CsvSource({"0, 0", "5, 5", "-3, 0.1", "1e-12, 3e-12", "1e6, 1000000.5", "-1e300, 1e300"})
  void anAxisCoversItsValuesInAFewSteps(double least, double greatest) {
    Axis axis = Axis.covering(DoubleStream.of(least, greatest).summaryStatistics());
    assertTrue(
        axis.place(least) >= 0 && axis.place(greatest) <= 1 && axis.last() - axis.first() <= 8,
        axis.toString());
  }

  private static String render(String text, boolean simulated) {
    Figure.Series series =
        new Figure.Series(
            text, new double[] {0, 1.5, 2}, new double[] {0.5, 2.5, Double.NaN}, true);
    List<Figure> figures =
        List.of(
            new Figure.Chart(text, text, text, List.of(series, series)),
            new Figure.Chart(text, text, text, List.of()),
            new Figure.Confusion(text, List.of(text, text), new long[][] {{1200, 1}, {0, 0}}),
            new Figure.Confusion(text, Collections.nCopies(40, text), new long[40][40]),
            new Figure.Gallery(
                text, List.of(text), List.of(new Figure.PictureRow(text, List.of(WRAPPED)))),
            new Figure.Table(text, List.of(text), List.of(List.of(text))));
    return new HtmlRenderer()
        .render(
            new Report(
                text,
                simulated,
                Map.of(text, Map.of(text + "accuracy", 0.8825)),
                List.of(new Report.Section(text, text, figures))));
  }
}
