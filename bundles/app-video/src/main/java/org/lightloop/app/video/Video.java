package org.lightloop.app.video;

import java.util.List;

/**
 * A video as the network's cases.
 *
 * @param cut whether it is an event recording that breaks off
 */
record Video(String name, VideoName label, List<Stack> stacks, boolean cut) {
  Video with(List<Stack> others) {
    return new Video(name, label, others, cut);
  }
}
