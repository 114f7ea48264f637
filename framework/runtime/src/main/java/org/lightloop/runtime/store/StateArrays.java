package org.lightloop.runtime.store;

import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.lightloop.api.data.DataArray;
import org.lightloop.api.data.NumberType;
import org.lightloop.api.tensor.RunState;

/** Turns the arrays of a state's scope into those of a file, and back. */
public final class StateArrays {
  private StateArrays() {}

  /** Views without a copy, valid until the next step. */
  public static SortedMap<String, DataArray> of(RunState scope) {
    SortedMap<String, DataArray> arrays = new TreeMap<>();
    scope
        .arrays()
        .forEach(
            (name, array) ->
                arrays.put(
                    name,
                    new DataArray(
                        NumberType.FLOAT32,
                        IntStream.of(array.shape()).boxed().toList(),
                        array.floats().memory().asByteBuffer())));
    return arrays;
  }

  public static void put(RunState scope, String name, DataArray array) {
    int[] shape = array.shape().stream().mapToInt(Integer::intValue).toArray();
    scope.array(name, shape).floats().copyFrom(array.toFloats());
  }
}
