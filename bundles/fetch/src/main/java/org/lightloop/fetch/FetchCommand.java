package org.lightloop.fetch;

import java.nio.file.Path;
import org.lightloop.api.control.Bus;
import org.lightloop.api.control.Command;
import org.lightloop.api.control.Request;
import org.osgi.framework.BundleContext;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** {@code data/fetch}: downloads a public set, by default into the home. */
@Component
public final class FetchCommand implements Command {
  private final Path home;
  private final Fetcher fetcher;

  @Activate
  public FetchCommand(BundleContext context, @Reference Bus bus) {
    home = Path.of(context.getProperty("lightloop.home"));
    fetcher =
        new Fetcher(
            progress ->
                bus.publishJson("lightloop/data/progress", progress, Bus.Delivery.BEST_EFFORT));
  }

  @Override
  public String name() {
    return "data/fetch";
  }

  @Override
  public Object execute(Request request) {
    PublicSet set = PublicSet.named(request.text("name"));
    Path folder =
        request
            .optionalText("out")
            .map(_ -> request.path("out"))
            .orElse(home.resolve("data").resolve(set.name()));
    return fetcher.fetch(set, folder, request.optionalText("mirror"));
  }
}
