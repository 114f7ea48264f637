package org.lightloop.formats;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.lightloop.api.control.Command;
import org.lightloop.api.control.Request;
import org.lightloop.api.data.DataArray;
import org.lightloop.api.data.DataFiles;
import org.lightloop.api.data.EventRecording;
import org.lightloop.api.data.Volume;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** {@code inspect FILE}: what Lightloop reads from a data file. */
@Component
public final class InspectCommand implements Command {
  private static final double EXACT_WHOLE_NUMBERS = 0x1p53;

  private final DataFiles files;

  @Activate
  public InspectCommand(@Reference DataFiles files) {
    this.files = files;
  }

  @Override
  public String name() {
    return "inspect";
  }

  @Override
  public Map<String, ?> execute(Request request) {
    Path file = request.path("file");
    Optional<EventRecording> events = files.openEvents(file);
    if (events.isPresent()) {
      try (EventRecording recording = events.get()) {
        return EventTotals.of(recording);
      }
    }
    Map<String, DataArray> arrays = files.readAll(file);
    Optional<Volume> volume = Volume.of(arrays);
    if (volume.isPresent()) {
      return describe(volume.get());
    }
    DataArray unnamed = arrays.get("");
    if (unnamed != null && arrays.size() == 1) {
      return describe(unnamed);
    }
    Map<String, Object> described = new LinkedHashMap<>();
    arrays.forEach((name, array) -> described.put(name, describe(array)));
    return Map.of("arrays", described);
  }

  private static Map<String, @Nullable Object> describe(Volume volume) {
    Map<String, @Nullable Object> facts = describe(volume.stored(), volume::value);
    facts.put("shape", volume.shape());
    // Adding zero turns -0.0 into 0.0.
    List<Double> affine = Arrays.stream(volume.affine()).map(value -> value + 0.0).boxed().toList();
    facts.put(
        "affine",
        List.of(
            affine.subList(0, 4),
            affine.subList(4, 8),
            affine.subList(8, 12),
            List.of(0.0, 0.0, 0.0, 1.0)));
    facts.put("slope", volume.slope());
    facts.put("intercept", volume.intercept());
    return facts;
  }

  private static Map<String, @Nullable Object> describe(DataArray array) {
    return describe(
        array,
        array.type().isComplex()
            ? at -> Math.hypot(array.real(at), array.imaginary(at))
            : array::real);
  }

  private static Map<String, @Nullable Object> describe(
      DataArray array, IntToDoubleFunction valueAt) {
    boolean complex = array.type().isComplex();
    DoubleSummaryStatistics values = statistics(array, valueAt);
    Map<String, @Nullable Object> facts = new LinkedHashMap<>();
    facts.put("type", array.type().name().toLowerCase(Locale.ROOT));
    facts.put("shape", array.shape());
    facts.put("min", values.getCount() == 0 ? null : forJson(values.getMin()));
    facts.put("max", values.getCount() == 0 ? null : forJson(values.getMax()));
    facts.put("sum", forJson(values.getSum()));
    facts.put("nans", array.length() - values.getCount());
    if (complex) {
      facts.put("of", "magnitude");
      facts.put("sum_real", forJson(statistics(array, array::real).getSum()));
      facts.put("sum_imaginary", forJson(statistics(array, array::imaginary).getSum()));
    }
    return facts;
  }

  private static DoubleSummaryStatistics statistics(DataArray array, IntToDoubleFunction valueAt) {
    return IntStream.range(0, array.length())
        .mapToDouble(valueAt)
        .filter(value -> !Double.isNaN(value))
        .summaryStatistics();
  }

  /** JSON has no infinity, so that becomes text. */
  private static Object forJson(double value) {
    if (!Double.isFinite(value)) {
      return Double.toString(value);
    } else if (value == Math.rint(value) && Math.abs(value) < EXACT_WHOLE_NUMBERS) {
      return (long) value;
    }
    return value;
  }
}
