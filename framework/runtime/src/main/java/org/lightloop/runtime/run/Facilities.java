package org.lightloop.runtime.run;

import java.nio.file.Path;
import org.lightloop.api.host.Audience;
import org.lightloop.api.host.Benches;
import org.lightloop.api.host.SettingFiles;
import org.lightloop.runtime.calibration.Calibrations;
import org.lightloop.runtime.experiment.Experiment;
import org.lightloop.runtime.plugin.Plugins;
import org.lightloop.runtime.store.RunFolder;

/**
 * What every run and command works with.
 *
 * @param serving whether this controller outlives its runs, and so can wait for a full disk
 */
public record Facilities(
    Path home,
    boolean serving,
    Plugins plugins,
    Benches benches,
    SettingFiles settingFiles,
    Calibrations calibrations,
    Announcer announcer,
    Audience audience) {
  public Experiment experimentIn(RunFolder folder) {
    return Experiment.of(settingFiles.read(folder.experiment()));
  }
}
