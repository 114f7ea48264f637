package org.lightloop.datasets;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.lightloop.api.application.Batch;
import org.lightloop.api.application.Split;
import org.lightloop.api.application.Task;
import org.lightloop.api.application.TaskDescription;
import org.lightloop.api.data.DataArray;
import org.lightloop.api.tensor.Tape;
import org.lightloop.api.tensor.Tensor;
import org.osgi.annotation.versioning.ConsumerType;

/** A task whose cases are a {@link DataSet}. An application adds the loss and the metrics. */
@ConsumerType
public abstract class CaseTask implements Task {
  private final DataSet data;
  private final List<String> outputs;

  protected CaseTask(DataSet data, List<String> outputs) {
    this.data = data;
    this.outputs = List.copyOf(outputs);
  }

  protected final DataSet data() {
    return data;
  }

  @Override
  public final TaskDescription description() {
    return new TaskDescription(data.test().inputShape(), outputs);
  }

  @Override
  public final int size(Split split) {
    return data.of(split).size();
  }

  @Override
  public Tensor inputs(Batch batch, Tape tape, boolean augmented) {
    return data.of(batch).onTape(tape, UnaryOperator.identity());
  }

  @Override
  public Map<String, DataArray> annotations(Split split) {
    Cases cases = data.of(split);
    Map<String, DataArray> arrays = new HashMap<>();
    if (data.test().inputShape().size() == 2) {
      arrays.put("images", DataArray.ofRows(cases.inputs(), cases.inputShape()));
    }
    if (!cases.classes().isEmpty() && data.classes().containsAll(cases.classes())) {
      arrays.put("labels", labelArray(data.classes(), cases.classIndices(data.classes())));
    }
    if (cases.hasAngles()) {
      List<float[]> angles =
          Arrays.stream(cases.angles()).mapToObj(angle -> new float[] {(float) angle}).toList();
      arrays.put("angles", DataArray.ofRows(angles, List.of()));
    }
    return arrays;
  }

  /** Labels for a file: the data's own numbers, or each named class's place in {@code classes}. */
  protected static DataArray labelArray(List<String> classes, int[] indices) {
    boolean numbered = classes.stream().allMatch(name -> name.matches("-?\\d{1,18}"));
    return DataArray.of(
        IntStream.of(indices)
            .mapToLong(at -> numbered ? Long.parseLong(classes.get(at)) : at)
            .toArray(),
        indices.length);
  }
}
