package org.lightloop.strategy.dual;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;

/** A part of the training in which every step is of one kind. */
record Stretch(String name, Kind kind, long samples) {
  enum Kind {
    REHEARSING("training on the fitted twin"),
    APART("adapting, SEPNs apart"),
    CONNECTED("adapting, SEPNs connected");

    private final String label;

    Kind(String label) {
      this.label = label;
    }
  }

  /** Each round rehearses and then measures, so that the bench has the last word. */
  static List<Stretch> plan(long measured, SepnSettings sepn, RehearsalSettings rehearsal) {
    long apart = sepn.share() == 0 ? measured : (long) (measured * sepn.connectAfter());
    int rounds = rehearsal.samples() == 0 ? 1 : rehearsal.rounds();
    List<Stretch> stretches = new ArrayList<>();
    for (int round = 0; round < rounds; round++) {
      String suffix = rounds == 1 ? "" : " (round " + (round + 1) + ")";
      BiConsumer<Kind, Long> add =
          (kind, samples) -> stretches.add(new Stretch(kind.label + suffix, kind, samples));
      long from = measured * round / rounds;
      long to = measured * (round + 1) / rounds;
      long connection = Math.clamp(apart, from, to);
      add.accept(
          Kind.REHEARSING,
          rehearsal.samples() * (round + 1) / rounds - rehearsal.samples() * round / rounds);
      add.accept(Kind.APART, connection - from);
      add.accept(Kind.CONNECTED, to - connection);
    }
    stretches.removeIf(stretch -> stretch.samples() == 0);
    return stretches;
  }
}
