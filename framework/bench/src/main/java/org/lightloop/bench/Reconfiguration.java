package org.lightloop.bench;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.lightloop.api.BadInputException;
import org.lightloop.api.control.Command;
import org.lightloop.api.control.Request;
import org.lightloop.api.settings.SettingTree;
import org.lightloop.api.settings.SettingValue;
import org.lightloop.bench.definition.BenchDefinition;
import org.lightloop.bench.definition.BenchEdits;
import org.lightloop.bench.definition.Names;
import org.lightloop.bench.device.DeviceSlot;
import org.lightloop.bench.device.DeviceStatus;
import org.lightloop.bench.device.DeviceStatus.Detail;
import org.lightloop.bench.device.DriverThread;
import org.lightloop.bench.device.Fault;

/** The commands that change benches. A change is checked, then tried, and only then stored. */
final class Reconfiguration {
  private record Served(String name, Function<Request, Object> action) implements Command {
    @Override
    public Object execute(Request request) {
      return action.apply(request);
    }
  }

  private final BenchRegistry registry;
  private final BenchStore store;

  Reconfiguration(BenchRegistry registry, BenchStore store) {
    this.registry = registry;
    this.store = store;
  }

  List<Command> commands() {
    return List.of(
        new Served("bench/apply", this::apply),
        new Served("bench/list", _ -> list()),
        new Served("bench/remove", this::removeBench),
        new Served("device/configure", this::configureDevice),
        new Served("device/remove", this::removeDevice));
  }

  /** Takes up what is stored. The devices are opened, if at all, in the background. */
  synchronized void load(boolean open) {
    Map<String, SettingTree> stored = store.load();
    Set<String> names = new TreeSet<>(stored.keySet());
    registry.inUse().forEach(bench -> names.add(bench.name()));
    for (String name : names) {
      Bench bench = registry.bench(name);
      Optional<SettingTree> next = Optional.ofNullable(stored.get(name));
      if (!next.map(BenchEdits::textsOf)
          .equals(bench.plan().configured().map(BenchEdits::textsOf))) {
        bench.plan().configure(next);
        if (open) {
          bench.keepOpen();
        }
        bench.changed();
      }
    }
  }

  private synchronized Object apply(Request request) {
    BenchSections sections = registry.sections();
    SettingTree definition =
        sections.complete(
            BenchEdits.overlay(sections.read(request.path("file")), request.settings()));
    Bench bench = registry.bench(BenchDefinition.parse(definition).name());
    return change(bench, true, () -> bench.plan().configure(Optional.of(definition)));
  }

  private List<Map<String, Object>> list() {
    return registry.inUse().map(Reconfiguration::describe).toList();
  }

  private synchronized Object removeBench(Request request) {
    Bench bench = named(request.text("name"));
    if (bench.plan().configured().isEmpty()) {
      throw new BadInputException(
          "the bench '" + bench.name() + "' belongs to a run, and goes when that ends");
    }
    return change(bench, true, () -> bench.plan().configure(Optional.empty()));
  }

  private synchronized Object configureDevice(Request request) {
    String role = Names.require(request.text("role"), "role", "a device");
    SettingTree changes = BenchEdits.nested("devices." + role, request.settings());
    if (changes.values().isEmpty()) {
      throw new BadInputException("nothing to change: give at least one key=value in 'set'");
    }
    return edit(
        named(request.text("bench")),
        role,
        old -> registry.sections().complete(BenchEdits.overlay(old, changes), role::equals));
  }

  private synchronized Object removeDevice(Request request) {
    String role = request.text("role");
    return edit(
        named(request.text("bench")),
        role,
        old -> {
          if (!hasRole(old, role)) {
            throw new BadInputException(
                "the bench has no device in the role '%s'; its roles are %s"
                    .formatted(role, String.join(", ", old.section("devices").children())));
          }
          return old.without("devices." + role);
        });
  }

  /** A device that only a run's own definition has is changed for that run alone. */
  private Object edit(Bench bench, String role, UnaryOperator<SettingTree> edit) {
    BenchPlan plan = bench.plan();
    Optional<SettingTree> leased = plan.leased();
    Optional<SettingTree> configured =
        plan.configured()
            .filter(tree -> hasRole(tree, role) || leased.filter(l -> hasRole(l, role)).isEmpty());
    if (configured.isEmpty()) {
      SettingTree next = edit.apply(leased.orElseThrow(() -> unknown(bench.name())));
      return change(bench, false, () -> plan.redefineLease(next));
    }
    SettingTree next = edit.apply(configured.get());
    return change(
        bench,
        true,
        () -> {
          plan.configure(Optional.of(next));
          // The run may have overridden the very key that is set again to its configured value.
          plan.leased()
              .filter(own -> hasRole(own, role))
              .filter(own -> sameDriver(own, next, role))
              .ifPresent(own -> plan.redefineLease(edit.apply(own)));
        });
  }

  private Object change(Bench bench, boolean kept, Runnable replan) {
    BenchPlan plan = bench.plan();
    bench.keepOpen();
    bench.takeOver(
        DriverThread.GRACE,
        () -> {
          Optional<SettingTree> configured = plan.configured();
          Optional<SettingTree> leased = plan.leased();
          Set<String> refusedBefore = refusals(bench);
          try {
            replan.run();
            tryOut(bench, refusedBefore);
            if (kept) {
              store.save(bench.name(), plan.configured());
            }
          } catch (RuntimeException e) {
            plan.restore(configured, leased);
            bench.settle();
            bench.openAll();
            throw e;
          }
        });
    bench.changed();
    return describe(bench);
  }

  /** A device that is merely switched off is accepted; one that refuses its settings is not. */
  private void tryOut(Bench bench, Set<String> refusedBefore) {
    bench.settle();
    bench.openAll();
    for (String refusal : refusals(bench)) {
      if (!refusedBefore.contains(refusal)) {
        throw new BadInputException(refusal);
      }
    }
    try {
      registry.requireNeedsMet(bench);
    } catch (Fault e) {
      throw new BadInputException(e.reason() + ", which the run on it needs", e);
    }
  }

  private Bench named(String name) {
    return registry
        .inUse()
        .filter(bench -> bench.name().equals(name))
        .findFirst()
        .orElseThrow(() -> unknown(name));
  }

  private BadInputException unknown(String name) {
    List<String> names = registry.inUse().map(Bench::name).toList();
    return new BadInputException(
        "there is no bench named '%s'%s"
            .formatted(name, names.isEmpty() ? "" : "; there is " + String.join(", ", names)));
  }

  private static Set<String> refusals(Bench bench) {
    return bench.devices().all().stream()
        .map(DeviceSlot::status)
        .filter(status -> status.detail() == Detail.BAD_SETTINGS)
        .map(DeviceStatus::message)
        .collect(Collectors.toSet());
  }

  private static boolean hasRole(SettingTree bench, String role) {
    return bench.section("devices").children().contains(role);
  }

  private static boolean sameDriver(SettingTree one, SettingTree other, String role) {
    String key = "devices." + role + ".driver";
    return one.get(key).map(SettingValue::text).equals(other.get(key).map(SettingValue::text));
  }

  private static Map<String, Object> describe(Bench bench) {
    Map<String, Object> fields = BenchRegistry.describe(bench);
    bench.plan().configured().ifPresent(tree -> fields.put("settings", BenchEdits.textsOf(tree)));
    return fields;
  }
}
