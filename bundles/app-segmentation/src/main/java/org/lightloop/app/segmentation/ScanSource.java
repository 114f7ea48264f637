package org.lightloop.app.segmentation;

import java.nio.file.Path;
import org.lightloop.api.data.DataFiles;

/**
 * Where a scan or a label comes from. It is read when needed, as a data set may not fit in memory.
 */
sealed interface ScanSource permits ScanSource.File, Phantom {
  Scan read(DataFiles files);

  /** A NIfTI file or a DICOM folder. */
  record File(Path path) implements ScanSource {
    @Override
    public Scan read(DataFiles files) {
      return Scan.read(path, files);
    }
  }
}
