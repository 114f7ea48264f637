package org.lightloop.runtime.experiment;

import org.lightloop.api.control.Command;
import org.lightloop.api.control.Request;
import org.lightloop.api.settings.SettingHelp;
import org.osgi.service.component.annotations.Component;

/** Describes the keys of an experiment that belong to no plug-in, for schemas. */
@Component
public final class ExperimentKeys implements Command {
  @Override
  public String name() {
    return "keys/experiment";
  }

  @Override
  public Object execute(Request request) {
    return SettingHelp.of(CommonSettings.class);
  }
}
