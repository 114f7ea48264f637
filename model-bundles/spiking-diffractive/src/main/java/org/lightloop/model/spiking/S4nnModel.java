package org.lightloop.model.spiking;

import org.lightloop.api.BadInputException;
import org.lightloop.api.model.Model;
import org.lightloop.api.model.ModelContext;
import org.lightloop.api.model.Network;
import org.lightloop.api.settings.Setting;
import org.osgi.service.component.annotations.Component;

/**
 * The model {@code s4nn}: an optically parallel mixture of experts. Each expert has a tile of the
 * window, with its own copy of the input and two detector regions, and answers one bit of a code.
 */
@Component(service = Model.class)
public final class S4nnModel extends SpikingModel<S4nnModel.Settings> {
  private static final int SMALLEST_TILE = 10;

  /** The keys of {@code s2nn}, where a region's side is a share of its tile's, and the code. */
  public record Settings(
      @Setting(doc = "The layers.", inline = true, byDefault = "layers=1; region=0.3")
          S2nnSettings design,
      @Setting(doc = "How the classes are divided among the experts.", byDefault = "hadamard")
          Codebook.Kind codebook) {}

  public S4nnModel() {
    super("s4nn", Settings.class, Settings::design);
  }

  @Override
  public Network build(Settings settings, ModelContext context) {
    S2nnSettings design = settings.design();
    Tiles tiles = new Tiles(settings.codebook().experts(context.outputs()), design.window());
    if (tiles.side() < SMALLEST_TILE) {
      throw new BadInputException(
          "%d classes take %d experts, which need a window of at least %d pixels; widen model.window or choose another model.codebook"
              .formatted(context.outputs(), tiles.count(), tiles.columns() * SMALLEST_TILE));
    }
    InputEncoding encoding =
        InputEncoding.of(context.inputShape(), tiles.side(), design.inputLevel());
    DetectorRegions regions = new DetectorRegions(2, tiles.side(), design.region()).inEachOf(tiles);
    HammingDecoder decoder =
        new HammingDecoder(Codebook.of(settings.codebook(), context.outputs()));
    return new SpikingNetwork(
        design,
        context,
        pictures -> tiles.replicate(encoding.apply(pictures)),
        spikes -> decoder.agreement(regions.read(spikes)));
  }
}
