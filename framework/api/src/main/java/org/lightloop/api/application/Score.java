package org.lightloop.api.application;

import java.util.List;
import java.util.Map;
import org.lightloop.api.report.Figure;

/**
 * How well a network did on the test cases.
 *
 * @param metrics by name, the headline first
 */
public record Score(Map<String, Double> metrics, List<Figure> figures) {}
