package org.lightloop.app.video;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.lightloop.api.BadInputException;

/** The videos to train on and those to test on, with no person in both. */
record Cast(List<VideoReader.Entry> train, List<VideoReader.Entry> test) {
  static Cast of(VideoSettings.People people, SplitFile split, List<VideoReader.Entry> entries) {
    List<String> present =
        entries.stream().map(entry -> entry.label().person()).distinct().sorted().toList();
    if (present.isEmpty()) {
      throw new BadInputException("no video in the data shows any of application.actions");
    }
    List<String> test = people.test().isEmpty() ? split.test() : people.test();
    if (test.isEmpty()) {
      throw new BadInputException(
          "'application.people.test' is missing: name the people to test on, of " + present);
    }
    for (String person : Stream.concat(people.test().stream(), people.train().stream()).toList()) {
      if (!present.contains(person)) {
        throw new BadInputException(
            "application.people names '%s', but the videos are of %s".formatted(person, present));
      }
      if (people.train().contains(person) && test.contains(person)) {
        throw new BadInputException("'" + person + "' is both a training and a test person");
      }
    }
    // A split file's test people stay out of training when others are tested, as in tuning.
    List<String> usual = split.train().isEmpty() ? present : split.train();
    List<String> train = new ArrayList<>(people.train().isEmpty() ? usual : people.train());
    train.removeAll(test);
    return new Cast(of(entries, "training", train), of(entries, "test", test));
  }

  private static List<VideoReader.Entry> of(
      List<VideoReader.Entry> entries, String part, List<String> people) {
    List<VideoReader.Entry> theirs =
        entries.stream().filter(entry -> people.contains(entry.label().person())).toList();
    if (theirs.isEmpty()) {
      throw new BadInputException(
          "the data has no video of a %s person %s; see application.people"
              .formatted(part, people));
    }
    return theirs;
  }
}
