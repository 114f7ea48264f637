package org.lightloop.testkit.plugin;

import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.lightloop.api.Plugin;
import org.lightloop.api.Seeds;
import org.lightloop.api.settings.SettingHelp;
import org.lightloop.api.settings.SettingTree;
import org.lightloop.api.tensor.ArrayPool;
import org.lightloop.api.tensor.Parameter;
import org.lightloop.api.tensor.RunState;
import org.lightloop.api.tensor.Tape;

/**
 * What the conformance kits of strategies, models and applications share.
 *
 * @param <P> the kind of plug-in
 */
public abstract class PluginConformance<P extends Plugin<?>> {
  final ArrayPool pool = new ArrayPool();
  private final List<RunState> states = new ArrayList<>();
  private final Supplier<? extends P> maker;

  PluginConformance(Supplier<? extends P> maker) {
    this.maker = maker;
  }

  /** The settings to test with, as {@code key=value}. By default, the defaults. */
  protected List<String> settings() {
    return List.of();
  }

  /** A new instance, as after a swap. */
  final P plugin() {
    return maker.get();
  }

  final <S extends Record> S settingsOf(Plugin<S> plugin) {
    return SettingTree.parse(settings().toArray(String[]::new)).bind(plugin.settingsType());
  }

  final RunState newState() {
    states.add(new RunState());
    return states.getLast();
  }

  final Tape tape(Collection<Parameter> watched) {
    return new Tape(pool, Seeds.stream(1, "conformance"), watched);
  }

  /** All that a checkpoint would hold, in a form that can be compared. */
  static Map<String, Object> contents(RunState state) {
    Map<String, Object> contents = new TreeMap<>(state.counters());
    state
        .arrays()
        .forEach(
            (name, array) ->
                contents.put(name + " checksum", Arrays.hashCode(array.floats().toArray())));
    state.recordings().forEach((name, rows) -> contents.put(name + " rows", rows.size()));
    return contents;
  }

  @AfterEach
  final void freeArrays() {
    states.forEach(RunState::close);
    pool.close();
  }

  @Test
  final void hasANameThatFilesCanUse() {
    String name = plugin().name();
    assertTrue(name.matches("[\\w-]+"), "'" + name + "' has more than letters, digits, - and _");
  }

  @Test
  final void declaresAndAcceptsItsSettings() {
    Plugin<?> plugin = plugin();
    for (Map<String, Object> setting : SettingHelp.of(plugin.settingsType())) {
      assertFalse(String.valueOf(setting.get("doc")).isBlank(), setting.get("key") + " has no doc");
      assertNotEquals("name", setting.get("key"), "the key 'name' selects the plug-in itself");
    }
    assertDoesNotThrow(() -> settingsOf(plugin));
  }

  @Test
  final void hasNoFieldThatASwapWouldLose() {
    for (Field field : plugin().getClass().getDeclaredFields()) {
      assertTrue(
          Modifier.isFinal(field.getModifiers()) || field.isSynthetic(),
          "'" + field.getName() + "' is not final; keep what changes in the RunState");
    }
  }
}
