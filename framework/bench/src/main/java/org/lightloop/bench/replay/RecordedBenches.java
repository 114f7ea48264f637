package org.lightloop.bench.replay;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.UUID;
import org.lightloop.api.BadInputException;
import org.lightloop.api.host.BenchLease;
import org.lightloop.api.host.BenchListener;
import org.lightloop.api.host.Benches;
import org.lightloop.api.settings.Setting;
import org.lightloop.api.settings.SettingTree;

/** Adds the keys {@code record} and {@code replay} to an experiment's bench section. */
public final class RecordedBenches implements Benches {
  private static final String[] KEYS = {"record", "recording_id", "replay"};

  private final Benches benches;

  /** The keys of an experiment's {@code bench} section that this class takes. */
  public record Options(
      @Setting(doc = "A new file for every measurement of the run.") Optional<Path> record,
      @Setting(doc = "Tells the run's own recording from any other when it is resumed.")
          Optional<String> recordingId,
      @Setting(doc = "A recording that takes the place of the whole bench.")
          Optional<Path> replay) {
    static Options in(SettingTree section) {
      return section
          .without(section.without(KEYS).children().toArray(String[]::new))
          .bind(Options.class);
    }
  }

  public RecordedBenches(Benches benches) {
    this.benches = benches;
  }

  @Override
  public SettingTree resolve(SettingTree section) {
    Options options = Options.in(section);
    if (options.replay.isPresent()) {
      try (Replay replay = new Replay(options.replay.get())) {
        SettingTree bench = SettingTree.parse("name=replay", "replay=" + options.replay.get());
        return bench.with(
            SettingTree.parse(
                replay
                    .roles()
                    .map(role -> "devices." + role + ".driver=replay")
                    .toArray(String[]::new)));
      }
    }
    SettingTree bench = benches.resolve(section.without(KEYS));
    if (options.record.isEmpty()) {
      return bench;
    }
    Path file = options.record.get();
    if (options.recordingId.isEmpty() && Files.exists(file)) {
      throw new BadInputException(file + " exists already; 'bench.record' needs a new file");
    }
    return bench.with(
        SettingTree.parse(
            "record=" + file,
            "recording_id=" + options.recordingId.orElseGet(() -> UUID.randomUUID().toString())));
  }

  @Override
  public Optional<BenchLease> tryLease(SettingTree definition, BenchListener listener) {
    Options options = Options.in(definition);
    if (options.replay.isPresent()) {
      return Optional.of(new Replay(options.replay.get()));
    }
    return benches
        .tryLease(definition.without(KEYS), listener)
        .map(
            lease ->
                options
                    .record
                    .<BenchLease>map(
                        file -> Recorder.start(lease, file, options.recordingId.orElse("")))
                    .orElse(lease));
  }
}
