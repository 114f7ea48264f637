package org.lightloop.runtime.engine;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.lightloop.api.Seeds;
import org.lightloop.api.application.Batch;
import org.lightloop.api.application.Task;
import org.lightloop.api.model.Network;
import org.lightloop.api.model.QueuedStage;
import org.lightloop.api.model.Route;
import org.lightloop.api.model.Stage;
import org.lightloop.api.tensor.ArrayPool;
import org.lightloop.api.tensor.RunState;
import org.lightloop.api.tensor.Tape;
import org.lightloop.api.tensor.Tensor;
import org.lightloop.runtime.experiment.DriftSettings;

/**
 * Inference with one rig kept busy. Each lane is a thread that takes batches through the network
 * and queues their frames at every stage; while one lane's frames are exposed, the others decode
 * and encode. The bench serves the lanes strictly in turn, so measurement ids, and with them a
 * simulated bench's noise, do not depend on timing.
 */
public record Pipeline(Task task, Network network, long seed, int batch, int lanes, RunState root) {
  /**
   * One pass over the test cases.
   *
   * @param benchSeconds the part of {@code seconds} in which the bench was measuring
   * @param latencies for each batch, the seconds from taking it up to its answers
   */
  public record Pass(
      List<float[]> summaries,
      long frames,
      double seconds,
      double benchSeconds,
      double[] latencies) {}

  private sealed interface Ticket {}

  private record Queued(Stage stage, int samples, QueuedStage.Shot shot) implements Ticket {}

  private record Decoded(Stage stage, double level) implements Ticket {}

  private record Finished() implements Ticket {}

  private record Failed(Throwable cause) implements Ticket {}

  private record Answer(List<float[]> summaries, double seconds) {}

  private record Lane(BlockingQueue<Ticket> tickets, BlockingQueue<Consumer<Tensor>> readings) {}

  private record Load(long frames, long nanos) {}

  public Pass run(Optics optics, DriftSettings drift, Optional<QueuedStage.Pace> pace) {
    Batch cases = DataSet.testCases(task);
    Answer[] answers = new Answer[Math.ceilDiv(cases.cases().length, batch)];
    Deque<Lane> turns = new ArrayDeque<>();
    long start = System.nanoTime();
    Load load;
    try (ExecutorService threads =
        Executors.newThreadPerTaskExecutor(
            Thread.ofPlatform().name("lightloop-lane-", 1).daemon().factory())) {
      try {
        for (int number = 0; number < lanes; number++) {
          Lane lane = new Lane(new LinkedBlockingQueue<>(), new LinkedBlockingQueue<>());
          turns.add(lane);
          int first = number;
          threads.execute(() -> lane.tickets.add(work(lane, first, cases, answers)));
        }
        load = serve(turns, optics, drift, pace);
      } finally {
        threads.shutdownNow();
      }
    }
    return new Pass(
        Stream.of(answers).flatMap(answer -> answer.summaries.stream()).toList(),
        load.frames,
        (System.nanoTime() - start) / 1e9,
        load.nanos / 1e9,
        Stream.of(answers).mapToDouble(Answer::seconds).toArray());
  }

  private Load serve(
      Deque<Lane> turns, Optics optics, DriftSettings drift, Optional<QueuedStage.Pace> pace) {
    long frames = 0;
    long nanos = 0;
    long nextReference = 0;
    while (!turns.isEmpty()) {
      Lane lane = turns.removeFirst();
      switch (take(lane.tickets)) {
        case Finished() -> {}
        case Failed(RuntimeException cause) -> throw cause;
        case Failed(Throwable cause) -> throw new IllegalStateException(cause);
        case Decoded(Stage stage, double level) -> {
          Soundness.watch(optics, stage, level, root);
          turns.addFirst(lane);
        }
        case Queued(Stage stage, int samples, QueuedStage.Shot shot) -> {
          long start = System.nanoTime();
          if (drift.every() > 0 && frames >= nextReference) {
            optics.followDrift();
            nextReference = frames + drift.every();
          }
          lane.readings.add(
              optics.expose(stage, samples, (devices, gain) -> shot.expose(devices, gain, pace)));
          nanos += System.nanoTime() - start;
          frames += (long) samples * stage.exposuresPerSample();
          turns.addLast(lane);
        }
      }
    }
    if (drift.every() > 0) {
      // Nothing else vouches for the light of the last batches.
      long start = System.nanoTime();
      optics.followDrift();
      nanos += System.nanoTime() - start;
    }
    return new Load(frames, nanos);
  }

  /** Answers one batch in every {@code lanes}, and returns the lane's last ticket. */
  private Ticket work(Lane lane, int first, Batch cases, Answer[] answers) {
    Route route =
        (stage, input) -> {
          lane.tickets.add(
              new Queued(stage, input.size(0), stage.queued().orElseThrow().encode(input)));
          Tensor output = input.tape().empty(stage.outputShape(input.shape()));
          take(lane.readings).accept(output);
          lane.tickets.add(new Decoded(stage, Soundness.levelOf(stage, output)));
          return output;
        };
    try (ArrayPool pool = new ArrayPool()) {
      for (int index = first; index < answers.length; index += lanes) {
        long start = System.nanoTime();
        int end = (int) Math.min(cases.cases().length, (index + 1L) * batch);
        RandomGenerator random = Seeds.stream(seed, "pipeline", index);
        List<float[]> summaries =
            task.infer(
                new Batch(cases.split(), Arrays.copyOfRange(cases.cases(), index * batch, end)),
                () -> new Tape(pool, random, List.of()),
                input -> Soundness.answer(network.forward(input, route), "stream"));
        answers[index] = new Answer(summaries, (System.nanoTime() - start) / 1e9);
      }
      return new Finished();
    } catch (RuntimeException | Error e) {
      return new Failed(e);
    }
  }

  private static <T> T take(BlockingQueue<T> queue) {
    try {
      return queue.take();
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
      throw new CancellationException("the pipeline was stopped");
    }
  }
}
