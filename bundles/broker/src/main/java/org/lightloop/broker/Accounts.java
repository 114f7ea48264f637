package org.lightloop.broker;

import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.lightloop.api.BadInputException;
import org.lightloop.mqtt.protocol.PrivateJsonFile;
import org.lightloop.mqtt.protocol.Secrets;

/** The embedded broker's users. Agents and viewers last; the administrator is new at each start. */
final class Accounts {
  static final String ADMIN = "admin";

  /** A name becomes a level of a topic, so it can hold no separator or wildcard. */
  private static final Pattern NAME = Pattern.compile("[A-Za-z0-9][A-Za-z0-9_-]{0,63}");

  private final PrivateJsonFile file;
  private final Account admin;
  private volatile Map<String, Account> issued;

  Accounts(Path path, String adminPassword) {
    file = new PrivateJsonFile(path);
    admin = new Account(ADMIN, Role.ADMIN, Secrets.digest(adminPassword));
    issued = file.read().map(this::parse).orElse(Map.of());
  }

  Optional<Account> named(String name) {
    return name.equals(ADMIN) ? Optional.of(admin) : Optional.ofNullable(issued.get(name));
  }

  Optional<Account> authenticate(String name, String password) {
    String digest = Secrets.digest(password);
    return named(name).filter(account -> Secrets.same(account.digest(), digest));
  }

  Collection<Account> issued() {
    return issued.values();
  }

  /** Makes a password, and keeps the account only if {@code deliver} takes it. */
  synchronized void add(String name, Role role, Consumer<String> deliver) {
    if (!NAME.matcher(name).matches()) {
      throw new BadInputException(
          "'" + name + "' cannot be a name: use up to 64 letters, digits, hyphens and underscores");
    }
    if (named(name).isPresent()) {
      throw new BadInputException(
          "the name '" + name + "' is taken" + (name.equals(ADMIN) ? "" : "; revoke it first"));
    }
    String password = Secrets.generate();
    deliver.accept(password);
    Map<String, Account> next = new TreeMap<>(issued);
    next.put(name, new Account(name, role, Secrets.digest(password)));
    save(next);
  }

  synchronized Account revoke(String name) {
    Map<String, Account> next = new TreeMap<>(issued);
    Account revoked = next.remove(name);
    if (revoked == null) {
      throw new BadInputException("no agent or viewer is called '" + name + "'");
    }
    save(next);
    return revoked;
  }

  private void save(Map<String, Account> accounts) {
    List<?> json =
        accounts.values().stream()
            .map(
                one ->
                    Map.of("name", one.name(), "role", one.role().word(), "sha256", one.digest()))
            .toList();
    file.write(Map.of("accounts", json));
    issued = accounts;
  }

  private Map<String, Account> parse(Map<String, Object> json) {
    BadInputException damaged =
        new BadInputException(file.path() + " is damaged; delete it and add the credentials again");
    if (!(json.get("accounts") instanceof List<?> items)) {
      throw damaged;
    }
    Map<String, Account> accounts = new TreeMap<>();
    for (Object item : items) {
      if (item instanceof Map<?, ?> fields
          && fields.get("name") instanceof String name
          && NAME.matcher(name).matches()
          && fields.get("role") instanceof String role
          && fields.get("sha256") instanceof String digest) {
        accounts.put(name, new Account(name, Role.issued(role), digest));
      } else {
        throw damaged;
      }
    }
    return accounts;
  }
}
