package org.lightloop.model.spiking;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.Map;
import org.lightloop.api.BadInputException;
import org.lightloop.api.control.Command;
import org.lightloop.api.control.Request;
import org.lightloop.api.data.DataArray;
import org.lightloop.api.data.DataFiles;
import org.lightloop.api.data.Floats;
import org.lightloop.api.data.NumberType;
import org.lightloop.api.device.Size;
import org.lightloop.api.settings.Length;
import org.lightloop.compute.kernel.FreeSpace;
import org.lightloop.compute.kernel.Propagator;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** The command {@code propagate}: one free-space propagation of a field in a file. */
@Component
public final class PropagateCommand implements Command {
  private final DataFiles files;

  @Activate
  public PropagateCommand(@Reference DataFiles files) {
    this.files = files;
  }

  @Override
  public String name() {
    return "propagate";
  }

  @Override
  public Object execute(Request request) {
    double pitch = metres(request, "pitch");
    double wavelength = metres(request, "wavelength");
    double distance = metres(request, "distance");
    Path in = request.path("in");
    DataArray source = files.read(in);
    if (source.shape().size() != 2 || source.length() == 0) {
      throw new BadInputException(
          in + " has the shape " + source.shape() + ", but a field has rows and columns");
    }
    FreeSpace space =
        new FreeSpace(
            new Size(source.shape().get(0), source.shape().get(1)), pitch, wavelength, distance);
    Path out = request.path("out");
    files.write(out, Map.of("", propagate(source, largestPart(source, in), space)));
    return Map.of(
        "out", out.toString(),
        "shape", source.shape(),
        "method", space.samplesKernelWell() ? "rayleigh-sommerfeld" : "angular-spectrum");
  }

  /** Works on the field divided by {@code scale}, so that any unit fits single precision. */
  private static DataArray propagate(DataArray source, double scale, FreeSpace space) {
    int n = source.length();
    Floats field = Floats.allocate(2 * n);
    field.fill(i -> (i < n ? source.real(i) : source.imaginary(i - n)) / scale);
    new Propagator(space).propagate(field, field);
    double carrier = Math.TAU * (space.distance() / space.wavelength() % 1);
    double cos = scale * Math.cos(carrier);
    double sin = scale * Math.sin(carrier);
    boolean wide = source.type() == NumberType.COMPLEX128 || source.type() == NumberType.FLOAT64;
    NumberType type = wide ? NumberType.COMPLEX128 : NumberType.COMPLEX64;
    ByteBuffer bytes = ByteBuffer.allocate(n * type.bytes()).order(ByteOrder.LITTLE_ENDIAN);
    for (int i = 0; i < n; i++) {
      double re = cos * field.get(i) - sin * field.get(n + i);
      double im = sin * field.get(i) + cos * field.get(n + i);
      if (wide) {
        bytes.putDouble(re).putDouble(im);
      } else {
        bytes.putFloat((float) re).putFloat((float) im);
      }
    }
    return new DataArray(type, source.shape(), bytes.flip());
  }

  private static double largestPart(DataArray field, Path file) {
    double largest = Double.MIN_NORMAL;
    for (int i = 0; i < field.length(); i++) {
      largest = Math.max(largest, Math.max(Math.abs(field.real(i)), Math.abs(field.imaginary(i))));
    }
    if (!Double.isFinite(largest)) {
      throw new BadInputException(
          file + " holds NaN or infinity, which would spread over the whole field");
    }
    return largest;
  }

  private static double metres(Request request, String name) {
    String text = request.text(name);
    try {
      return Length.parse(text).metres();
    } catch (IllegalArgumentException e) {
      throw new BadInputException(
          "--" + name + " must be " + e.getMessage() + ", not '" + text + "'", e);
    }
  }
}
