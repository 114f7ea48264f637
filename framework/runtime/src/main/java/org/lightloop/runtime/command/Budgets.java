package org.lightloop.runtime.command;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.lightloop.api.BadInputException;
import org.lightloop.api.control.Request;
import org.lightloop.api.model.Budget;
import org.lightloop.api.settings.SettingTree;
import org.lightloop.runtime.plugin.Plugins;

/** The {@code budget} command: one family's figures, or every family's under its name. */
final class Budgets {
  private static final MathContext DIGITS = new MathContext(5);

  private Budgets() {}

  static Map<String, Object> execute(Plugins plugins, Request request) {
    Optional<String> family = request.optionalText("family");
    if (family.isPresent()) {
      Budget<?> budget = plugins.budget(family.get());
      return describe(budget, request.settings());
    }
    Map<String, Object> all = new TreeMap<>();
    for (Budget<?> budget : plugins.all(Budget.class)) {
      all.put(budget.name(), describe(budget, SettingTree.EMPTY));
    }
    if (!request.settings().values().isEmpty()) {
      throw new BadInputException(
          "--set changes one family's components; name one of " + String.join(", ", all.keySet()));
    }
    return all;
  }

  private static <S extends Record> Map<String, Object> describe(
      Budget<S> budget, SettingTree components) {
    Map<String, Object> reply = new LinkedHashMap<>();
    budget
        .figures(components.bind(budget.settingsType()))
        .forEach((name, figure) -> reply.put(name, rounded(figure)));
    reply.put("paper", new TreeMap<>(budget.paper()));
    reply.put("notes", List.copyOf(budget.notes()));
    return reply;
  }

  private static Number rounded(Number figure) {
    if (!(figure instanceof Double value)) {
      return figure;
    } else if (!Double.isFinite(value)) {
      throw new BadInputException("these component figures give no finite budget");
    }
    return BigDecimal.valueOf(value).round(DIGITS).doubleValue();
  }
}
