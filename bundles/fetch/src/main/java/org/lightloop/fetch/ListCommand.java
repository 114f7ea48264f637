package org.lightloop.fetch;

import java.util.Map;
import org.lightloop.api.control.Command;
import org.lightloop.api.control.Request;
import org.osgi.service.component.annotations.Component;

/** {@code data/list}: the sets that can be fetched. */
@Component
public final class ListCommand implements Command {
  @Override
  public String name() {
    return "data/list";
  }

  @Override
  public Object execute(Request request) {
    return PublicSet.ALL.stream()
        .map(
            set ->
                Map.of(
                    "name",
                    set.name(),
                    "description",
                    set.description(),
                    "url",
                    set.base(),
                    "checked_by",
                    set.checkedBy(),
                    "credit",
                    set.credit()))
        .toList();
  }
}
