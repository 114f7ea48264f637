package org.lightloop.api.device;

import java.util.List;
import org.osgi.annotation.versioning.ConsumerType;

/** An event camera whose ON events are cut into one binary frame for each trigger. */
@ConsumerType
public interface EventSensor extends Capability {
  Size size();

  /** The nominal relative rise in intensity that makes a pixel fire, such as 0.25. */
  double contrast();

  /** Drops anything held and waits for {@code frames} triggers. Does not block. */
  void arm(Measurement measurement, int frames);

  /** Blocks for all the armed frames. A lost frame is a {@link DeviceException}. */
  List<BitFrame> readSpikes(Measurement measurement);
}
