package org.lightloop.app.video;

import java.util.List;
import java.util.stream.IntStream;

/** The stacks of some videos, numbered one video after another. */
final class StackList {
  private final List<Video> videos;
  private final List<Stack> stacks;
  private final int[] videoOf;
  private final List<String> people;

  StackList(List<Video> videos) {
    this.videos = videos;
    stacks = videos.stream().flatMap(video -> video.stacks().stream()).toList();
    videoOf =
        IntStream.range(0, videos.size())
            .flatMap(n -> videos.get(n).stacks().stream().mapToInt(_ -> n))
            .toArray();
    people = videos.stream().map(video -> video.label().person()).distinct().toList();
  }

  List<Video> videos() {
    return videos;
  }

  int size() {
    return stacks.size();
  }

  Stack stack(int index) {
    return stacks.get(index);
  }

  int videoNumber(int index) {
    return videoOf[index];
  }

  VideoName label(int index) {
    return videos.get(videoOf[index]).label();
  }

  int personNumber(int index) {
    return people.indexOf(label(index).person());
  }
}
