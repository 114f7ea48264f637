package org.lightloop.app.video;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.lightloop.api.device.BitFrame;

/** Cuts clips of silhouettes into stacks, one for each frame. No stack spans two clips. */
record FootageStacks(StackSettings settings) {
  /** If no clip is long enough for a stack, the longest makes one by holding its last frame. */
  List<Stack> of(List<List<Silhouette>> clips) {
    List<Stack> stacks = new ArrayList<>();
    clips.stream()
        .filter(clip -> clip.size() >= settings.span())
        .forEach(clip -> stacks.addAll(ofClip(clip)));
    return stacks.isEmpty()
        ? clips.stream().max(Comparator.comparingInt(List::size)).map(this::ofClip).orElse(stacks)
        : stacks;
  }

  private List<Stack> ofClip(List<Silhouette> clip) {
    Centring centring = new Centring(clip, settings);
    int length = Math.max(clip.size(), settings.span());
    IntFunction<byte[]> views = frame -> centring.view(Math.min(frame, clip.size() - 1));
    return switch (settings.kind()) {
      case EVENTS -> ofEvents(views, length);
      case FRAMES -> ofFrames(views, length);
    };
  }

  private List<Stack> ofEvents(IntFunction<byte[]> views, int length) {
    EventCamera camera = new EventCamera(views.apply(0), settings.contrast());
    StackAccumulator accumulator = new StackAccumulator(settings.size().pixels(), settings);
    List<Stack> stacks = new ArrayList<>();
    for (int frame = 1; frame < length; frame++) {
      camera.see(
          views.apply(frame),
          (pixel, on) -> {
            if (on) {
              accumulator.addOn(pixel);
            }
          });
      if (accumulator.isFull()) {
        stacks.add(new Stack(List.of(Stack.plane(settings.size(), accumulator::isLit))));
      }
      accumulator.advance();
    }
    return stacks;
  }

  private List<Stack> ofFrames(IntFunction<byte[]> views, int length) {
    List<BitFrame> frames =
        IntStream.range(0, length)
            .mapToObj(views)
            .map(view -> Stack.plane(settings.size(), at -> Byte.toUnsignedInt(view[at]) > 127))
            .toList();
    return IntStream.rangeClosed(0, length - settings.span())
        .mapToObj(
            first ->
                new Stack(
                    IntStream.range(0, settings.frames())
                        .mapToObj(n -> frames.get(first + n * settings.every()))
                        .toList()))
        .toList();
  }
}
