package org.lightloop.testkit.plugin;

import static org.junit.jupiter.api.Assertions.assertThrows;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.lightloop.api.Plugin;
import org.lightloop.api.application.Application;
import org.lightloop.api.application.ApplicationContext;
import org.lightloop.api.application.Batch;
import org.lightloop.api.application.Score;
import org.lightloop.api.application.Split;
import org.lightloop.api.application.Task;
import org.lightloop.api.application.TaskDescription;
import org.lightloop.api.model.Model;
import org.lightloop.api.model.ModelContext;
import org.lightloop.api.model.Network;
import org.lightloop.api.model.Route;
import org.lightloop.api.model.Stage;
import org.lightloop.api.settings.NoSettings;
import org.lightloop.api.strategy.Phase;
import org.lightloop.api.strategy.Step;
import org.lightloop.api.strategy.Strategy;
import org.lightloop.api.strategy.StrategyContext;
import org.lightloop.api.tensor.Parameter;
import org.lightloop.api.tensor.Tape;
import org.lightloop.api.tensor.Tensor;

/** Each kit passes a sound plug-in, and finds the fault in a flawed one. */
class PluginKitsTest {
  private enum Flaw {
    NONE,
    REMEMBERS,
    MISCOUNTS,
    SWALLOWS,
    CLIMBS,
    RESETS,
    SKIPS_THE_ROUTE,
    WRONG_GRADIENT,
    RANDOM_CASES
  }

  private interface Bare extends Plugin<NoSettings> {
    @Override
    default String name() {
      return "sample";
    }

    @Override
    default Class<NoSettings> settingsType() {
      return NoSettings.class;
    }
  }

  private record Nudging(Flaw flaw) implements Strategy<NoSettings>, Bare {
    @Override
    public List<Phase> plan(NoSettings settings, StrategyContext context) {
      AtomicInteger steps = new AtomicInteger();
      Stage stage = context.network().stages().getFirst();
      Consumer<Step> work =
          step -> {
            try {
              step.measure(stage, step.inputs(step.tape(List.of())));
            } catch (RuntimeException e) {
              if (flaw != Flaw.SWALLOWS) {
                throw e;
              }
            }
            long done = flaw == Flaw.REMEMBERS ? steps.getAndIncrement() : step.index();
            stage
                .parameters()
                .getFirst()
                .floats()
                .fill(_ -> 1 + (flaw == Flaw.CLIMBS ? -0.1 : 0.1) * done);
          };
      return List.of(
          new Phase("nudge", 8, 2, Phase.Order.IN_TURN, flaw == Flaw.MISCOUNTS ? 2 : 1, work));
    }
  }

  private record Toy(Flaw flaw) implements Model<NoSettings>, Bare {
    @Override
    public Network build(NoSettings settings, ModelContext context) {
      Network toy = new ToyNetwork(context.state());
      if (flaw == Flaw.RESETS) {
        toy.parameters().getFirst().floats().fill(_ -> 1);
      }
      return new Network() {
        @Override
        public List<Stage> stages() {
          return toy.stages();
        }

        @Override
        public List<Parameter> parameters() {
          return toy.parameters();
        }

        @Override
        public Tensor forward(Tensor input, Route route) {
          Tensor output = toy.forward(input, flaw == Flaw.SKIPS_THE_ROUTE ? Route.TWIN : route);
          output
              .floats()
              .fill(at -> output.floats().get(at) * (flaw == Flaw.WRONG_GRADIENT ? 2 : 1));
          return output;
        }
      };
    }
  }

  private record Echo(Flaw flaw) implements Application<NoSettings>, Task, Bare {
    @Override
    public Task open(NoSettings settings, ApplicationContext context) {
      return this;
    }

    @Override
    public Task openCases(
        NoSettings settings,
        ApplicationContext context,
        TaskDescription trained,
        boolean labelled) {
      return this;
    }

    @Override
    public TaskDescription description() {
      return new TaskDescription(List.of(ToyNetwork.WIDTH), List.of("a", "b", "c", "d"));
    }

    @Override
    public int size(Split split) {
      return 5;
    }

    @Override
    public Tensor inputs(Batch batch, Tape tape, boolean augmented) {
      Tensor inputs = ToyNetwork.inputs(batch.cases(), tape);
      if (flaw == Flaw.RANDOM_CASES) {
        inputs.floats().fill(_ -> Math.random());
      }
      return inputs;
    }

    @Override
    public double loss(Batch batch, Network network, Tensor output) {
      return ToyNetwork.loss(batch.cases(), output) * (flaw == Flaw.WRONG_GRADIENT ? 2 : 1);
    }

    @Override
    public Score score(Batch cases, List<float[]> summaries) {
      return new Score(Map.of("first", (double) summaries.getFirst()[0]), List.of());
    }

    @Override
    public void writePredictions(List<float[]> summaries, Path out) {}
  }

  @Test
  void theStrategyKitFindsFaults() {
    Function<Flaw, StrategyConformance> kit =
        flaw -> new StrategyConformance(() -> new Nudging(flaw)) {};
    assertFinds(kit, Flaw.REMEMBERS, StrategyConformance::endsTheSameIfItIsSwappedBeforeEveryStep);
    assertFinds(kit, Flaw.MISCOUNTS, StrategyConformance::takesTheExposuresThatItAnnounces);
    assertFinds(kit, Flaw.SWALLOWS, StrategyConformance::letsAnAbandonedMeasurementPass);
    assertFinds(kit, Flaw.CLIMBS, StrategyConformance::lowersTheLossOnTheBench);
  }

  @Test
  void theModelKitFindsFaults() {
    Function<Flaw, ModelConformance> kit = flaw -> new ModelConformance(() -> new Toy(flaw)) {};
    assertFinds(kit, Flaw.RESETS, ModelConformance::keepsItsTrainedParametersOverASwap);
    assertFinds(
        kit, Flaw.SKIPS_THE_ROUTE, ModelConformance::handsEachStageToTheRouteOnceAndInOrder);
    assertFinds(kit, Flaw.WRONG_GRADIENT, ModelConformance::hasGradientsThatMatchFiniteDifferences);
  }

  @Test
  void theApplicationKitFindsFaults() {
    Function<Flaw, ApplicationConformance> kit =
        flaw -> new ApplicationConformance(() -> new Echo(flaw)) {};
    assertFinds(kit, Flaw.RANDOM_CASES, ApplicationConformance::givesTheSameCasesAfterASwap);
    assertFinds(
        kit,
        Flaw.WRONG_GRADIENT,
        ApplicationConformance::hasALossWhoseGradientMatchesFiniteDifferences);
    assertThrows(AssertionError.class, kit.apply(Flaw.NONE)::refusesDataThatIsNotThere);
  }

  private static <K extends PluginConformance<?>> void assertFinds(
      Function<Flaw, K> kits, Flaw flaw, Consumer<K> check) {
    K sound = kits.apply(Flaw.NONE);
    K flawed = kits.apply(flaw);
    check.accept(sound);
    assertThrows(AssertionError.class, () -> check.accept(flawed), flaw.name());
    sound.freeArrays();
    flawed.freeArrays();
  }
}
