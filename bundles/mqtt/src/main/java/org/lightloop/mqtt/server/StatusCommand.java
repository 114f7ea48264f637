package org.lightloop.mqtt.server;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.lightloop.api.control.Command;
import org.lightloop.api.control.Request;
import org.lightloop.api.host.StatusSource;
import org.osgi.framework.BundleContext;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;
import org.osgi.service.component.annotations.ReferencePolicy;

/** {@code status}: this process, and one field from each {@link StatusSource}. */
@Component
public final class StatusCommand implements Command {
  private final List<StatusSource> sources = new CopyOnWriteArrayList<>();
  private final BundleContext context;

  @Activate
  public StatusCommand(BundleContext context) {
    this.context = context;
  }

  @Reference(cardinality = ReferenceCardinality.MULTIPLE, policy = ReferencePolicy.DYNAMIC)
  void addSource(StatusSource source) {
    sources.add(source);
  }

  void removeSource(StatusSource source) {
    sources.remove(source);
  }

  @Override
  public String name() {
    return "status";
  }

  @Override
  public Object execute(Request request) {
    Map<String, Object> status = new LinkedHashMap<>();
    status.put("home", context.getProperty("lightloop.home"));
    status.put("mode", context.getProperty("lightloop.mode"));
    status.put("pid", ProcessHandle.current().pid());
    Map<String, Object> fields = new TreeMap<>();
    for (StatusSource source : sources) {
      try {
        fields.put(source.field(), source.status());
      } catch (RuntimeException e) {
        // The rest is most wanted when one part is broken.
        fields.put(source.field(), Map.of("error", e.toString()));
      }
    }
    status.putAll(fields);
    return status;
  }
}
