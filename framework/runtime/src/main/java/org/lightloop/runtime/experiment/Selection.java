package org.lightloop.runtime.experiment;

import org.lightloop.api.BadInputException;
import org.lightloop.api.Plugin;
import org.lightloop.api.settings.SettingTree;
import org.lightloop.api.settings.SettingValue;

/** A plug-in's name with its settings as text, so that it outlives the plug-in's classes. */
public record Selection(String name, SettingTree settings) {
  static Selection of(SettingTree experiment, String section) {
    SettingTree keys = experiment.section(section);
    String name =
        keys.get("name")
            .map(SettingValue::text)
            .filter(text -> !text.isEmpty())
            .orElseThrow(
                () -> new BadInputException("the experiment needs '" + section + ".name'"));
    return new Selection(name, keys.without("name"));
  }

  public <S extends Record> S settingsFor(Plugin<S> plugin) {
    return settings.bind(plugin.settingsType());
  }
}
