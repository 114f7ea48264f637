package org.lightloop.device.sim.diffractive.table;

import java.util.List;
import java.util.Optional;
import org.lightloop.api.BadInputException;
import org.lightloop.api.settings.Length;
import org.lightloop.api.settings.Setting;

/** A device's pixels as imaged on the SLM. Without a size, they are the lit window's own. */
public record GridSettings(
    @Setting(doc = "Its width and height in pixels.", byDefault = "[]", min = 2, max = 8192)
        List<Integer> size,
    @Setting(doc = "Its pixel pitch; by default the SLM's.", min = 1e-7, max = 1e-2)
        Optional<Length> pitch,
    @Setting(
            doc = "Where the beam's centre is: so many of its pixels right of and below its own.",
            byDefault = "[0, 0]",
            min = -8192,
            max = 8192)
        List<Double> offset,
    @Setting(doc = "Its rotation, in degrees.", byDefault = "0", min = -360, max = 360)
        double angle,
    @Setting(doc = "Whether left and right are exchanged.", byDefault = "false") boolean mirrored) {
  public GridSettings {
    if ((!size.isEmpty() && size.size() != 2) || offset.size() != 2) {
      throw new BadInputException("the table's 'size' and 'offset' each take two numbers: [x, y]");
    }
    boolean placed =
        pitch.isPresent() || angle != 0 || mirrored || offset.get(0) != 0 || offset.get(1) != 0;
    if (size.isEmpty() && placed) {
      throw new BadInputException(
          "the table's DMD or sensor needs a 'size' to have a pitch, offset, angle or mirror");
    }
  }
}
