package org.lightloop.app.video;

import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.lightloop.api.BadInputException;
import org.lightloop.api.Seeds;
import org.lightloop.api.application.Application;
import org.lightloop.api.application.ApplicationContext;
import org.lightloop.api.application.Task;
import org.lightloop.api.application.TaskDescription;
import org.osgi.service.component.annotations.Component;

/** Learns which action a video shows, from some people, and is tested on others. */
@Component
public final class VideoClassification implements Application<VideoSettings> {
  private static final VideoName UNNAMED = new VideoName("", "");

  @Override
  public String name() {
    return "video";
  }

  @Override
  public Class<VideoSettings> settingsType() {
    return VideoSettings.class;
  }

  @Override
  public Task open(VideoSettings settings, ApplicationContext context) {
    if (context.paths().isEmpty()) {
      throw new BadInputException(
          "'data.path' is missing: give a file of masks, or a folder of videos");
    }
    SplitFile split = SplitFile.find(settings.people().splitFile(), context.paths());
    List<VideoReader.Entry> entries = labelled(settings, context, List.of());
    Cast cast = Cast.of(settings.people(), split, entries);
    List<String> actions = actions(settings, cast);
    VideoReader reader = new VideoReader(settings.stacks(), split, context.files());
    return new VideoTask(
        new TaskDescription(settings.stacks().shape(), actions),
        new StackList(
            share(reader.readAll(cast.train()), settings.trainingShare(), context.seed())),
        new StackList(reader.readAll(cast.test())),
        settings,
        context.files());
  }

  @Override
  public Task openCases(
      VideoSettings settings,
      ApplicationContext context,
      TaskDescription trained,
      boolean labelled) {
    List<VideoReader.Entry> entries =
        labelled
            ? labelled(settings, context, trained.outputs())
            : Source.allIn(context.paths(), context.files()).stream()
                .map(source -> new VideoReader.Entry(source, UNNAMED))
                .toList();
    if (labelled) {
      requireKnown(entries, trained.outputs());
    }
    SplitFile split =
        SplitFile.find(settings.people().splitFile().filter(Files::exists), context.paths());
    return new VideoTask(
        trained,
        new StackList(List.of()),
        new StackList(new VideoReader(settings.stacks(), split, context.files()).readAll(entries)),
        settings,
        context.files());
  }

  /** The videos of the wanted actions. */
  private static List<VideoReader.Entry> labelled(
      VideoSettings settings, ApplicationContext context, List<String> trained) {
    Map<String, Source> sources = new LinkedHashMap<>();
    for (Source source : Source.allIn(context.paths(), context.files())) {
      Source twin = sources.put(source.name(), source);
      if (twin != null) {
        throw new BadInputException(
            "the video '%s' is in both %s and %s; give only one of them"
                .formatted(source.name(), twin.file(), source.file()));
      }
    }
    Set<String> actions = new HashSet<>(trained);
    actions.addAll(settings.actions());
    sources.values().forEach(source -> actions.add(nameOf(source).action()));
    return sources.values().stream()
        .map(source -> new VideoReader.Entry(source, nameOf(source).withoutTake(actions)))
        .filter(
            entry ->
                settings.actions().isEmpty() || settings.actions().contains(entry.label().action()))
        .toList();
  }

  private static VideoName nameOf(Source source) {
    return VideoName.of(source.name())
        .orElseThrow(
            () ->
                new BadInputException(
                    source.origin()
                        + ": a video's name must begin person_action, as lena_run does"));
  }

  private static List<String> actions(VideoSettings settings, Cast cast) {
    List<String> actions =
        cast.train().stream().map(entry -> entry.label().action()).distinct().sorted().toList();
    for (String action : settings.actions()) {
      if (!actions.contains(action)) {
        throw new BadInputException(
            "application.actions has '" + action + "', which no training video shows");
      }
    }
    if (actions.size() < 2) {
      throw new BadInputException(
          "there must be two actions or more to tell apart, and the training videos show "
              + actions);
    }
    requireKnown(cast.test(), actions);
    return actions;
  }

  private static void requireKnown(List<VideoReader.Entry> entries, List<String> actions) {
    for (VideoReader.Entry entry : entries) {
      if (!actions.contains(entry.label().action())) {
        throw new BadInputException(
            "%s: shows '%s', but the training videos show only %s"
                .formatted(entry.source().origin(), entry.label().action(), actions));
      }
    }
  }

  /** A random share of each action's stacks, and at least one. */
  private static List<Video> share(List<Video> videos, double share, long seed) {
    Map<String, List<Stack>> byAction = new TreeMap<>();
    for (Video video : videos) {
      byAction
          .computeIfAbsent(video.label().action(), _ -> new ArrayList<>())
          .addAll(video.stacks());
    }
    Set<Stack> kept = Collections.newSetFromMap(new IdentityHashMap<>());
    byAction.forEach(
        (action, stacks) -> {
          Collections.shuffle(stacks, Seeds.stream(seed, "training share/" + action));
          kept.addAll(stacks.subList(0, (int) Math.max(1, Math.round(share * stacks.size()))));
        });
    return videos.stream()
        .map(video -> video.with(video.stacks().stream().filter(kept::contains).toList()))
        .toList();
  }
}
