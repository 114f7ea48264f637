package org.lightloop.recorded;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.lightloop.api.BadInputException;

/**
 * Reads two columns of numbers from a file with commas, semicolons or tabs. Instrument text may
 * stand above and below the numbers, but not among them.
 */
public final class SweepFile {
  private static final long MOST_BYTES = 16 << 20;
  private static final Pattern NUMBER =
      Pattern.compile("[-+]?(\\d+[.,]?\\d*|[.,]\\d+)([eE][-+]?\\d{1,2})?");
  private static final Pattern POSITION = Pattern.compile("[1-9]\\d{0,3}");
  private static final Pattern THOUSANDS = Pattern.compile("[-+]?[1-9]\\d{0,2},\\d{3}");

  private final Path file;
  private final List<CsvRecord> rows;

  private SweepFile(Path file, List<CsvRecord> rows) {
    this.file = file;
    this.rows = rows;
  }

  /** Each column is a heading, or a position from 1. */
  public static Sweep read(Path file, String x, String y) {
    List<String> headings = List.of();
    // The comma comes last, since with another separator it may be a decimal mark.
    for (char separator : new char[] {'\t', ';', ','}) {
      SweepFile table = new SweepFile(file, parse(file, separator));
      Optional<Sweep> sweep = table.find(x, y);
      if (sweep.isPresent()) {
        return sweep.get();
      }
      headings = headings.isEmpty() ? table.likelyHeadings() : headings;
    }
    throw new BadInputException(
        "%s has no columns '%s' and '%s' with numbers in them; %s"
            .formatted(
                file,
                x,
                y,
                headings.isEmpty()
                    ? "cells must be plain numbers without units, and columns without headings are"
                        + " given by number, as in x=1"
                    : "its headings are " + String.join(", ", headings)));
  }

  private static List<CsvRecord> parse(Path file, char separator) {
    try {
      if (!Files.isRegularFile(file)) {
        throw new BadInputException(file + " is not a file");
      }
      if (Files.size(file) > MOST_BYTES) {
        throw new BadInputException(
            file + " is larger than the " + (MOST_BYTES >> 20) + " MiB that a sweep may take");
      }
      try (CsvReader<CsvRecord> reader =
          CsvReader.builder()
              .fieldSeparator(separator)
              .detectBomHeader(true)
              .allowExtraFields(true)
              .allowMissingFields(true)
              .allowExtraCharsAfterClosingQuote(true)
              .ofCsvRecord(file)) {
        return reader.stream()
            .filter(row -> !row.getFields().stream().allMatch(String::isBlank))
            .toList();
      }
    } catch (IOException | UncheckedIOException | CsvParseException e) {
      throw new BadInputException(file + " cannot be read as CSV: " + e.getMessage(), e);
    }
  }

  private Optional<Sweep> find(String x, String y) {
    if (POSITION.matcher(x).matches() && POSITION.matcher(y).matches()) {
      return below(0, Integer.parseInt(x) - 1, Integer.parseInt(y) - 1);
    }
    for (int row = 0; row < rows.size(); row++) {
      int first = column(rows.get(row), x);
      int second = column(rows.get(row), y);
      if (first >= 0 && second >= 0) {
        return below(row + 1, first, second);
      }
    }
    return Optional.empty();
  }

  private int column(CsvRecord row, String name) {
    if (POSITION.matcher(name).matches()) {
      return Integer.parseInt(name) - 1;
    }
    int[] matches =
        IntStream.range(0, row.getFieldCount())
            .filter(i -> cell(row, i).equalsIgnoreCase(name))
            .toArray();
    if (matches.length > 1) {
      throw refusal(row, "two columns are headed '" + name + "'; give the one you mean by number");
    }
    return matches.length == 0 ? -1 : matches[0];
  }

  private Optional<Sweep> below(int start, int x, int y) {
    int[] numeric =
        IntStream.range(start, rows.size())
            .filter(i -> isNumber(rows.get(i), x) && isNumber(rows.get(i), y))
            .toArray();
    if (numeric.length < 2) {
      return Optional.empty();
    }
    int first = numeric[0];
    int last = numeric[numeric.length - 1];
    for (int i = start; i < rows.size(); i++) {
      CsvRecord row = rows.get(i);
      boolean underHeadings = start > 0 && i < first && (isNumber(row, x) || isNumber(row, y));
      boolean damagedEnd = (i == first - 1 || i == last + 1) && isDamagedReading(row, x, y);
      if ((i >= first && i <= last) || underHeadings || damagedEnd) {
        requireReading(row, x, y);
      }
    }
    List<CsvRecord> data = Arrays.stream(numeric).mapToObj(rows::get).toList();
    String heading =
        IntStream.range(Math.max(0, start == 0 ? first - 1 : start - 1), first)
            .mapToObj(i -> cell(rows.get(i), y))
            .collect(Collectors.joining(" "));
    return Optional.of(new Sweep(numbers(data, x), numbers(data, y), heading));
  }

  /**
   * Unlike an instrument's "Limit,0.1" or a "Mean,0.4", it has a digit where the setting belongs.
   */
  private static boolean isDamagedReading(CsvRecord row, int x, int y) {
    return isNumber(row, x)
        || (isNumber(row, y) && cell(row, x).chars().anyMatch(Character::isDigit));
  }

  /** A setting with an empty cell beside it is a reading that was not taken. */
  private void requireReading(CsvRecord row, int x, int y) {
    for (int column : new int[] {x, y}) {
      if (!isNumber(row, column) && !cell(row, y).isEmpty()) {
        throw refusal(
            row, "'" + cell(row, column) + "' in column " + (column + 1) + " is not a number");
      }
    }
    if (!isNumber(row, x)) {
      throw refusal(row, "text stands among the numbers; keep one sweep in a file");
    }
  }

  private double[] numbers(List<CsvRecord> data, int column) {
    List<CsvRecord> commas = data.stream().filter(row -> cell(row, column).contains(",")).toList();
    if (!commas.isEmpty()
        && (data.stream().anyMatch(row -> cell(row, column).contains("."))
            || commas.stream().allMatch(row -> THOUSANDS.matcher(cell(row, column)).matches()))) {
      throw refusal(
          commas.getFirst(),
          "the comma in '"
              + cell(commas.getFirst(), column)
              + "' could mark decimals or thousands; write the column with decimal points");
    }
    return data.stream()
        .mapToDouble(row -> Double.parseDouble(cell(row, column).replace(',', '.')))
        .toArray();
  }

  /** The row above the first that begins with two numbers. */
  private List<String> likelyHeadings() {
    return IntStream.range(0, rows.size())
        .filter(i -> isNumber(rows.get(i), 0) && isNumber(rows.get(i), 1))
        .limit(1)
        .filter(i -> i > 0 && rows.get(i - 1).getFieldCount() > 1)
        .mapToObj(i -> rows.get(i - 1).getFields())
        .findFirst()
        .orElse(List.of());
  }

  private static boolean isNumber(CsvRecord row, int column) {
    String text = cell(row, column);
    return text.length() < 40 && NUMBER.matcher(text).matches();
  }

  /** Spreadsheets write no-break spaces and typographic minus signs. */
  private static String cell(CsvRecord row, int column) {
    return column < row.getFieldCount()
        ? row.getField(column).replace('\u00a0', ' ').replace('\u2212', '-').strip()
        : "";
  }

  private BadInputException refusal(CsvRecord row, String cause) {
    return new BadInputException(file + ", line " + row.getStartingLineNumber() + ": " + cause);
  }
}
