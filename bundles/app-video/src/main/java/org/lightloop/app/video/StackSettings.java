package org.lightloop.app.video;

import java.time.Duration;
import java.util.List;
import org.lightloop.api.device.Size;
import org.lightloop.api.settings.Setting;

/** How a video is cut into the cases that a network sees. */
public record StackSettings(
    @Setting(doc = "What one case holds.", byDefault = "events") Kind kind,
    @Setting(
            doc = "The frame intervals that a stack spans, or the frames in a block.",
            byDefault = "18",
            min = 1,
            max = 256)
        int frames,
    @Setting(doc = "A block takes one frame in this many.", byDefault = "1", min = 1, max = 64)
        int every,
    @Setting(
            doc = "The most stacks from one video, evenly spaced; 0 takes one at every frame.",
            byDefault = "40",
            min = 0)
        int perVideo,
    @Setting(doc = "A stack's side, in pixels.", byDefault = "96", min = 8, max = 1024) int side,
    @Setting(
            doc = "The side of the square around the subject, in the subject's heights.",
            byDefault = "1.2",
            min = 0.5,
            max = 10)
        double field,
    @Setting(
            doc = "The grey levels by which a subject differs from the background.",
            byDefault = "30",
            min = 1,
            max = 254)
        int silhouetteLevel,
    @Setting(
            doc = "The change of log brightness that gives one event.",
            byDefault = "0.25",
            min = 0.01,
            max = 1.5)
        double contrast,
    @Setting(
            doc = "A pixel is lit if it has more ON events than this.",
            byDefault = "1",
            min = 0,
            max = 100)
        int threshold,
    @Setting(
            doc = "The time that counts as one frame in an event recording.",
            byDefault = "40ms",
            min = 1e-5,
            max = 60)
        Duration frameTime) {

  /** What one case holds. */
  public enum Kind {
    /** One binary picture of the ON events in an interval. */
    EVENTS,
    /** A block of silhouettes, for a recurrent network. */
    FRAMES
  }

  Size size() {
    return new Size(side, side);
  }

  List<Integer> shape() {
    return kind == Kind.EVENTS ? List.of(side, side) : List.of(frames, side, side);
  }

  /** The video frames from a case's first to its last. */
  int span() {
    return kind == Kind.EVENTS ? frames + 1 : (frames - 1) * every + 1;
  }
}
