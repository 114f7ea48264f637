package org.lightloop.api.tensor;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.random.RandomGenerator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One forward pass and its way back. Only the parameters that a tape watches get gradients, which
 * keeps different losses apart. For one thread at a time.
 *
 * <p>A layer takes its output from {@link #result}, fills it, and says in {@link #onBackward} how
 * to add to its inputs' gradients.
 */
public final class Tape implements AutoCloseable {
  private final ArrayPool pool;
  private final RandomGenerator random;
  private final Set<String> watched;
  private final Map<String, Tensor> parameters = new HashMap<>();
  private final List<NativeArray> borrowed = new ArrayList<>();
  private final Set<NativeArray> shared = new HashSet<>();
  private final Deque<Runnable> wayBack = new ArrayDeque<>();

  public Tape(ArrayPool pool, RandomGenerator random, Collection<Parameter> watched) {
    this.pool = pool;
    this.random = random;
    this.watched = watched.stream().map(Parameter::name).collect(Collectors.toSet());
  }

  /** Whether this pass trains anything; dropout and batch norm differ when it does. */
  public boolean isTraining() {
    return !watched.isEmpty();
  }

  /** The only source of noise in a pass. A repeated step draws the same numbers. */
  public RandomGenerator random() {
    return random;
  }

  public Tensor use(Parameter parameter) {
    return parameters.computeIfAbsent(
        parameter.name(), name -> new Tensor(this, parameter.value(), watched.contains(name)));
  }

  /** The values of a tensor from any open tape, without a copy and without a gradient. */
  public Tensor constant(Tensor source) {
    source.tape().shared.add(source.value());
    return new Tensor(this, source.value(), false);
  }

  /** A tensor with undefined content and no gradient, for inputs and scratch space. */
  public Tensor empty(int... shape) {
    return result(shape);
  }

  /** A tensor with undefined content, to be computed from {@code inputs}. */
  public Tensor result(int[] shape, Tensor... inputs) {
    return new Tensor(this, borrow(shape), Stream.of(inputs).anyMatch(Tensor::needsGradient));
  }

  /** Runs {@code step} during {@link #backward}, if a gradient reaches {@code output}. */
  public void onBackward(Tensor output, Runnable step) {
    if (output.needsGradient()) {
      wayBack.push(
          () -> {
            if (output.hasGradient()) {
              step.run();
              output.dropGradient();
            }
          });
    }
  }

  /** Carries the gradients that losses have added back to the watched parameters. */
  public void backward() {
    while (!wayBack.isEmpty()) {
      wayBack.pop().run();
    }
  }

  /**
   * Gives a tensor's memory to the layers that follow, once nothing on the way forward or back will
   * read it. Reading it afterwards is an error. Parameters, other tapes' tensors and tensors that
   * went through {@link #constant} are left alone.
   */
  public void release(Tensor tensor) {
    NativeArray array = tensor.value();
    if (owns(array) && !tensor.holdsGradientInPlace()) {
      giveBack(array);
      array.close();
    }
  }

  boolean owns(NativeArray array) {
    return !shared.contains(array) && borrowed.contains(array);
  }

  NativeArray borrow(int[] shape) {
    NativeArray array = pool.borrow(shape);
    borrowed.add(array);
    return array;
  }

  void giveBack(NativeArray array) {
    borrowed.remove(array);
    pool.giveBack(array);
  }

  /** Returns every array to the pool. Closing twice is harmless. */
  @Override
  public void close() {
    borrowed.reversed().forEach(pool::giveBack);
    borrowed.clear();
    shared.clear();
    wayBack.clear();
  }
}
