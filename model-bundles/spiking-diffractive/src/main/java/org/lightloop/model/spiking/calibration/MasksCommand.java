package org.lightloop.model.spiking.calibration;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.lightloop.api.BadInputException;
import org.lightloop.api.control.Command;
import org.lightloop.api.control.Request;
import org.lightloop.api.data.DataArray;
import org.lightloop.api.data.DataFiles;
import org.lightloop.api.device.GreyFrame;
import org.lightloop.api.device.Size;
import org.lightloop.api.settings.Length;
import org.lightloop.api.settings.Setting;
import org.lightloop.model.spiking.bench.Frames;
import org.lightloop.model.spiking.bench.SlmCorrection;
import org.lightloop.model.spiking.bench.Stored;
import org.lightloop.slm.PictureFile;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** The command {@code masks}: a trained run's masks as the 8-bit bitmaps that an SLM takes. */
@Component
public final class MasksCommand implements Command {
  /** In a run's {@code deployed.npz}: a layer's name and these, and the wavelength in metres. */
  public static final String PHASE = "/phase";

  public static final String AS_SENT = "/slm";
  public static final String WAVELENGTH = "wavelength";

  private final DataFiles files;

  /** Another SLM than the run's own. With none of these, each picture is as the run sent it. */
  public record Settings(
      @Setting(
              doc = "The panel's width and height; by default the flatness picture's.",
              byDefault = "[]",
              min = 1,
              max = 8192)
          List<Integer> size,
      @Setting(doc = "The maker's flatness correction.") Optional<Path> flatness,
      @Setting(doc = "A look-up table of 256 levels.") Optional<Path> lookUp,
      @Setting(doc = "The depth of the look-up table's values.", byDefault = "8", min = 8, max = 16)
          int bits) {
    public Settings {
      if (!size.isEmpty() && size.size() != 2) {
        throw new BadInputException("'size' takes a width and a height, such as 1272,1024");
      }
    }
  }

  @Activate
  public MasksCommand(@Reference DataFiles files) {
    this.files = files;
  }

  @Override
  public String name() {
    return "masks";
  }

  @Override
  public Object execute(Request request) {
    Settings settings = request.settings().bind(Settings.class);
    Path source = request.path("folder").resolve("deployed.npz");
    Map<String, DataArray> deployed = Files.exists(source) ? files.readAll(source) : Map.of();
    DataArray wavelength = deployed.get(WAVELENGTH);
    if (wavelength == null) {
      throw new BadInputException(
          request.path("folder") + " is not the folder of a completed run of a diffractive model");
    }
    boolean asSent =
        settings.size().isEmpty() && settings.flatness().isEmpty() && settings.lookUp().isEmpty();
    String ending = asSent ? AS_SENT : PHASE;
    // Whole picometres undo the rounding to single precision.
    SlmCorrection correction =
        correction(settings, Length.parse(Math.round(wavelength.real(0) * 1e12) + "e-3nm"));
    Path out = request.path("out");
    Map<Path, GreyFrame> pictures = new TreeMap<>();
    deployed.forEach(
        (name, array) -> {
          if (name.matches("[\\w-]+" + ending)) {
            GreyFrame stored = Stored.picture(array);
            pictures.put(
                out.resolve(name.replace(ending, ".bmp")),
                asSent ? stored : centred(stored, settings, correction));
          }
        });
    write(out, pictures);
    return Map.of("files", pictures.keySet().stream().map(Path::toString).toList());
  }

  private static SlmCorrection correction(Settings settings, Length wavelength) {
    var forLaser = new SlmFlatnessCalibrator.Settings(wavelength, Optional.empty());
    return SlmCorrection.of(
        kind ->
            kind.equals(SlmCorrection.FLATNESS)
                ? settings.flatness().map(file -> SlmFlatnessCalibrator.read(forLaser, file))
                : settings
                    .lookUp()
                    .map(file -> SlmPhaseCalibrator.fromTable(file, settings.bits())));
  }

  private static GreyFrame centred(GreyFrame mask, Settings settings, SlmCorrection correction) {
    Size window = mask.size();
    Size panel =
        settings.size().isEmpty()
            ? correction.flatness().map(GreyFrame::size).orElse(window)
            : new Size(settings.size().get(1), settings.size().get(0));
    if (panel.width() < window.width() || panel.height() < window.height()) {
      throw new BadInputException(
          "a mask of " + window + " pixels does not fit a panel of " + panel);
    }
    int left = (panel.width() - window.width()) / 2;
    int top = (panel.height() - window.height()) / 2;
    return correction.apply(Frames.pasted(mask, panel, left, top));
  }

  /** Replaces nothing, since a picture of that name may be the only copy of an earlier run's. */
  private static void write(Path folder, Map<Path, GreyFrame> pictures) {
    for (Path file : pictures.keySet()) {
      if (Files.exists(file)) {
        throw new BadInputException(file + " exists already; give --out another folder");
      }
    }
    try {
      Files.createDirectories(folder);
      for (Map.Entry<Path, GreyFrame> each : pictures.entrySet()) {
        Files.write(
            each.getKey(), PictureFile.bitmap(each.getValue()), StandardOpenOption.CREATE_NEW);
      }
    } catch (IOException e) {
      throw new BadInputException("cannot write the pictures into " + folder + ": " + e, e);
    }
  }
}
