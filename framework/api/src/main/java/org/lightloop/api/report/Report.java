package org.lightloop.api.report;

import java.util.List;
import java.util.Map;

/**
 * A page of results.
 *
 * @param simulated whether any result on it comes from a simulated bench
 * @param metrics the headline figures, by variant (such as {@code ideal}) and then by name
 */
public record Report(
    String title,
    boolean simulated,
    Map<String, Map<String, Double>> metrics,
    List<Section> sections) {
  /** Figures that belong together, under a sentence that says how to read them. */
  public record Section(String heading, String explanation, List<Figure> figures) {}
}
