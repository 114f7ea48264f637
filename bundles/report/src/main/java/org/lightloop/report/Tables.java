package org.lightloop.report;

import java.util.List;
import java.util.stream.LongStream;
import org.lightloop.api.report.Figure;

/** The figures that are laid out in rows and columns. */
final class Tables {
  private static final int MOST_CLASSES_AS_TEXT = 30;
  private static final int LONGEST_UPRIGHT_NAME = 3;
  private static final int LABEL_REM = 6;
  private static final int LEAST_PICTURE_REM = 4;
  private static final int GREATEST_PICTURE_REM = 16;

  /** Larger pictures are shrunk on the page, where hard pixels would alias. */
  private static final int LARGEST_PIXELATED = 128;

  private Tables() {}

  static void text(Markup page, Figure.Table table) {
    page.add("<div class=\"scroll\"><table class=\"text\"><thead><tr>");
    table.columns().forEach(column -> page.add("<th>%s</th>", column));
    page.add("</tr></thead><tbody>");
    for (List<String> row : table.rows()) {
      page.add("<tr>");
      row.forEach(cell -> page.add("<td>%s</td>", cell));
      page.add("</tr>\n");
    }
    page.add("</tbody></table></div>");
  }

  static void gallery(Markup page, Figure.Gallery gallery) {
    int columns =
        gallery.rows().stream()
            .mapToInt(row -> row.pictures().size())
            .reduce(gallery.columns().size(), Math::max);
    page.add(
        "<div class=\"scroll\"><table class=\"gallery\""
            + " style=\"min-width:%drem;max-width:%drem\"><thead><tr><th></th>",
        LABEL_REM + columns * LEAST_PICTURE_REM, LABEL_REM + columns * GREATEST_PICTURE_REM);
    for (int column = 0; column < columns; column++) {
      page.add("<th>%s</th>", heading(gallery, column));
    }
    page.add("</tr></thead><tbody>");
    for (Figure.PictureRow row : gallery.rows()) {
      page.add("<tr><th>%s</th>", row.label());
      for (int column = 0; column < row.pictures().size(); column++) {
        page.add("<td>");
        picture(
            page,
            row.pictures().get(column),
            (row.label() + " " + heading(gallery, column)).strip());
        page.add("</td>");
      }
      page.add("</tr>\n");
    }
    page.add("</tbody></table></div>");
  }

  private static String heading(Figure.Gallery gallery, int column) {
    return column < gallery.columns().size() ? gallery.columns().get(column) : "";
  }

  private static void picture(Markup page, Figure.Picture picture, String description) {
    page.add(
        "<img class=\"%s\" alt=\"%s\" src=\"%s\">",
        picture.width() > LARGEST_PIXELATED ? "fine" : "", description, Png.dataUrl(picture));
  }

  static void confusion(Markup page, Figure.Confusion confusion) {
    int n = confusion.classes().size();
    float[] shares = new float[n * n];
    for (int row = 0; row < n; row++) {
      double total = (double) Math.max(1, LongStream.of(confusion.counts()[row]).sum());
      for (int column = 0; column < n; column++) {
        // The root keeps rare mistakes visible beside a full diagonal.
        shares[row * n + column] = (float) Math.sqrt(confusion.counts()[row][column] / total);
      }
    }
    if (n > MOST_CLASSES_AS_TEXT) {
      picture(page, new Figure.Picture(n, n, shares, Figure.Palette.INTENSITY), confusion.title());
    } else {
      counts(page, confusion, shares);
    }
    page.add("<p class=\"note\">Rows are the true classes, and columns the answers.</p>");
  }

  private static void counts(Markup page, Figure.Confusion confusion, float[] shares) {
    List<String> classes = confusion.classes();
    boolean turned = classes.stream().anyMatch(name -> name.length() > LONGEST_UPRIGHT_NAME);
    page.add(
        "<div class=\"scroll\"><table class=\"confusion %s\"><thead><tr><th></th>",
        turned ? "turned" : "");
    classes.forEach(name -> page.add("<th><span>%s</span></th>", name));
    page.add("</tr></thead><tbody>");
    for (int row = 0; row < classes.size(); row++) {
      page.add("<tr><th>%s</th>", classes.get(row));
      for (int column = 0; column < classes.size(); column++) {
        float share = shares[row * classes.size() + column];
        String tone = share == 0 ? "none" : share > 0.7 ? "strong" : "";
        page.add(
            "<td class=\"%s %s\" style=\"--share:%.0f%%\">%d</td>",
            row == column ? "right" : "", tone, 100 * share, confusion.counts()[row][column]);
      }
      page.add("</tr>\n");
    }
    page.add("</tbody></table></div>");
  }
}
