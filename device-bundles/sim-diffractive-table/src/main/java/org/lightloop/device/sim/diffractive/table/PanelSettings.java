package org.lightloop.device.sim.diffractive.table;

import java.util.List;
import org.lightloop.api.BadInputException;
import org.lightloop.api.settings.Setting;

/** The SLM's panel. By default it is the lit window, flat, and linear over one turn. */
public record PanelSettings(
    @Setting(doc = "Its width and height in pixels.", byDefault = "[]", min = 2, max = 8192)
        List<Integer> size,
    @Setting(
            doc = "Where the beam's centre is: so many pixels right of and below its own.",
            byDefault = "[0, 0]",
            min = -8192,
            max = 8192)
        List<Integer> offset,
    @Setting(doc = "The phase at grey level 256, in turns.", byDefault = "1", min = 0, max = 4)
        double turns,
    @Setting(
            doc = "The phase rises as this power of the grey level.",
            byDefault = "1",
            min = 0.25,
            max = 4)
        double gamma,
    @Setting(
            doc = "Its saddle shape: turns of phase at the left edge, and as many less at the top.",
            byDefault = "0",
            min = -1000,
            max = 1000)
        double warp) {
  public PanelSettings {
    if ((!size.isEmpty() && size.size() != 2) || offset.size() != 2) {
      throw new BadInputException("the table's 'size' and 'offset' each take two numbers: [x, y]");
    }
  }
}
