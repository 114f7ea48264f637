package org.lightloop.app.video;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.lightloop.api.BadInputException;
import org.lightloop.api.data.DataArray;
import org.lightloop.api.data.DataFiles;
import org.lightloop.api.data.EventRecording;
import org.lightloop.api.device.Size;
import org.lightloop.compute.kernel.Cores;

/** Reads videos into stacks. */
record VideoReader(StackSettings settings, SplitFile split, DataFiles files) {
  /** A video that is yet to be read. */
  record Entry(Source source, VideoName label) {}

  List<Video> readAll(List<Entry> entries) {
    Video[] videos = new Video[entries.size()];
    Cores.forEach(videos.length, n -> videos[n] = read(entries.get(n)));
    return List.of(videos);
  }

  private Video read(Entry entry) {
    Source source = entry.source();
    Optional<EventRecording> events =
        source.array().isPresent() ? Optional.empty() : files.openEvents(source.file());
    Video video = events.map(each -> ofEvents(entry, each)).orElseGet(() -> ofFootage(entry));
    List<Stack> seen = video.stacks().stream().filter(stack -> !stack.isDark()).toList();
    if (seen.isEmpty()) {
      throw new BadInputException(
          source.origin()
              + ": nothing is seen in this video; remove it, or see application.stacks");
    }
    return video.with(spaced(seen));
  }

  private Video ofEvents(Entry entry, EventRecording recording) {
    Source source = entry.source();
    try (recording) {
      if (settings.kind() != StackSettings.Kind.EVENTS) {
        throw new BadInputException(
            source.origin()
                + ": an event recording has no frames; use stacks of the kind 'events'");
      }
      Size sensor = recording.sensor().orElseGet(() -> extentOf(source.file()));
      List<Stack> stacks = new RecordingStacks(settings, sensor, source.origin()).of(recording);
      return new Video(source.name(), entry.label(), stacks, recording.isCut());
    }
  }

  private Size extentOf(Path file) {
    try (EventRecording again = files.openEvents(file).orElseThrow()) {
      return RecordingStacks.extentOf(again);
    }
  }

  private Video ofFootage(Entry entry) {
    Source source = entry.source();
    DataArray array = source.array().orElseGet(() -> files.read(source.file()));
    List<List<Silhouette>> clips =
        Silhouette.clips(
            new Footage(array, source.framesLast(), source.origin()),
            settings.silhouetteLevel(),
            split.framesOf(source.name()));
    return new Video(source.name(), entry.label(), new FootageStacks(settings).of(clips), false);
  }

  /** Without a limit, the long videos of slow actions would outweigh the short ones of fast. */
  private List<Stack> spaced(List<Stack> seen) {
    int count = settings.perVideo() == 0 ? seen.size() : Math.min(seen.size(), settings.perVideo());
    return IntStream.range(0, count)
        .mapToObj(n -> seen.get((int) ((n + 0.5) * seen.size() / count)))
        .toList();
  }
}
