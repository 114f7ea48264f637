package org.lightloop.bench;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.lightloop.api.settings.SettingTree;
import org.lightloop.api.settings.SettingValue;
import org.lightloop.bench.definition.BenchDefinition;
import org.lightloop.bench.definition.BenchEdits;

/**
 * What one bench should be: its configuration, or while it is leased the holder's own definition
 * within the configured limits.
 */
final class BenchPlan {
  /** In a definition taken from a configured bench, lists the keys that the experiment set. */
  static final String OVERRIDES = "configured_except";

  private final String name;
  private Optional<SettingTree> configured = Optional.empty();
  private Optional<SettingTree> leased = Optional.empty();
  private volatile BenchDefinition wanted;

  BenchPlan(String name) {
    this.name = name;
    wanted = BenchDefinition.empty(name);
  }

  BenchDefinition wanted() {
    return wanted;
  }

  synchronized Optional<SettingTree> configured() {
    return configured;
  }

  synchronized Optional<SettingTree> leased() {
    return leased;
  }

  /** Sets the configuration, and makes the same change to a lease's definition. */
  synchronized void configure(Optional<SettingTree> next) {
    SettingTree before = configured.orElse(SettingTree.EMPTY);
    // A lease outlives the removal of its bench's configuration, and keeps the limits it had.
    if (next.isEmpty() && leased.isPresent()) {
      configured = next;
      return;
    }
    set(next, leased.map(own -> BenchEdits.carryOver(own, before, next.orElseThrow())));
  }

  synchronized void restore(Optional<SettingTree> oldConfigured, Optional<SettingTree> oldLeased) {
    set(oldConfigured, leased.map(oldLeased::orElse));
  }

  synchronized boolean tryLease(SettingTree definition) {
    if (leased.isPresent()) {
      return false;
    }
    set(configured, Optional.of(current(definition)));
    return true;
  }

  synchronized void redefineLease(SettingTree definition) {
    set(configured, leased.map(_ -> definition));
  }

  synchronized void release() {
    set(configured, Optional.empty());
  }

  /** A run that was queued or paused gets its configured bench as it is now. */
  synchronized SettingTree current(SettingTree definition) {
    SettingTree plain = definition.without(OVERRIDES);
    if (configured.isEmpty() || definition.get(OVERRIDES).isEmpty()) {
      return plain;
    }
    Map<String, SettingValue> own = new LinkedHashMap<>(plain.values());
    own.keySet().retainAll(List.of(definition.get(OVERRIDES).orElseThrow().text().split(",")));
    return BenchEdits.overlay(configured.get(), SettingTree.of(own));
  }

  private void set(Optional<SettingTree> nextConfigured, Optional<SettingTree> nextLeased) {
    BenchDefinition base =
        nextConfigured.map(BenchDefinition::parse).orElse(BenchDefinition.empty(name));
    wanted = nextLeased.map(own -> BenchDefinition.parse(own).within(base)).orElse(base);
    configured = nextConfigured;
    leased = nextLeased;
  }
}
