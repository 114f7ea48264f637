package org.lightloop.formats;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import java.util.function.ObjIntConsumer;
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
    Map<String, @Nullable Object> facts =
        describe(volume.stored(), (run, from) -> volume.copyValues(from, run));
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
            ? each(at -> Math.hypot(array.real(at), array.imaginary(at)))
            : (run, from) -> array.copyReals(from, run));
  }

  private static Map<String, @Nullable Object> describe(
      DataArray array, ObjIntConsumer<double[]> runs) {
    boolean complex = array.type().isComplex();
    Totals values = Totals.of(array.length(), runs);
    Map<String, @Nullable Object> facts = new LinkedHashMap<>();
    facts.put("type", array.type().name().toLowerCase(Locale.ROOT));
    facts.put("shape", array.shape());
    facts.put("min", values.count() == 0 ? null : forJson(values.min()));
    facts.put("max", values.count() == 0 ? null : forJson(values.max()));
    facts.put("sum", forJson(values.sum()));
    facts.put("nans", array.length() - values.count());
    if (complex) {
      facts.put("of", "magnitude");
      facts.put("sum_real", forJson(Totals.of(array.length(), each(array::real)).sum()));
      facts.put("sum_imaginary", forJson(Totals.of(array.length(), each(array::imaginary)).sum()));
    }
    return facts;
  }

  private static ObjIntConsumer<double[]> each(IntToDoubleFunction valueAt) {
    return (run, from) -> Arrays.setAll(run, i -> valueAt.applyAsDouble(from + i));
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
