package org.lightloop.runtime.run;

import java.nio.file.Path;
import java.time.Duration;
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
 * @param checkpointInterval the most work that a kill may lose, unless one batch takes longer
 */
public record Facilities(
    Path home,
    boolean serving,
    Duration checkpointInterval,
    Plugins plugins,
    Benches benches,
    SettingFiles settingFiles,
    Calibrations calibrations,
    Announcer announcer) {
  public Experiment experimentIn(RunFolder folder) {
    return Experiment.of(settingFiles.read(folder.experiment()));
  }
}
