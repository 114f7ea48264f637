package org.lightloop.device.prophesee;

import java.time.Duration;
import org.lightloop.api.settings.Setting;

/** Where the stream comes from, and how its triggers cut it into frames. */
public record PropheseeSettings(
    @Setting(doc = "The RAW stream: tcp://HOST:PORT, unix://SOCKET or a named pipe's full path.")
        String address,
    @Setting(
            doc = "How long a frame gathers events, unless the next trigger comes first.",
            byDefault = "1ms",
            min = 1e-6,
            max = 10)
        Duration window,
    @Setting(
            doc = "The time from a trigger to the start of its frame.",
            byDefault = "0s",
            min = 0,
            max = 10)
        Duration delay,
    @Setting(doc = "The edge that starts a frame, as the stream reports it.", byDefault = "rising")
        Edge edge,
    @Setting(doc = "The trigger input.", byDefault = "0", min = 0, max = 31) int channel,
    @Setting(doc = "Whether unevenly spaced triggers are a fault.", byDefault = "true")
        boolean evenTriggers,
    @Setting(
            doc = "The rise in intensity at which a pixel fires with the biases in use.",
            byDefault = "0.25",
            min = 0.001,
            max = 10)
        double contrast,
    @Setting(
            doc = "The sensor's columns, if the stream's header has no size.",
            byDefault = "1280",
            min = 1,
            max = 2048)
        int width,
    @Setting(
            doc = "The sensor's rows, if the stream's header has no size.",
            byDefault = "720",
            min = 1,
            max = 2048)
        int height,
    @Setting(
            doc = "An upper bound on how far the stream lags the camera when it is not held up.",
            byDefault = "100ms",
            min = 0,
            max = 10)
        Duration latency,
    @Setting(
            doc = "How long to wait for the header, or for a measurement's frames.",
            byDefault = "5s",
            min = 0.001,
            max = 3600)
        Duration timeout) {
  /** The value of a trigger event: 1 or 0. The camera's input stage may invert the signal. */
  public enum Edge {
    RISING,
    FALLING
  }
}
