package org.lightloop.runtime.run;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.lightloop.api.BadInputException;
import org.lightloop.api.data.DataArray;
import org.lightloop.api.data.DataFiles;
import org.lightloop.api.tensor.RunState;
import org.lightloop.runtime.engine.Assembly;
import org.lightloop.runtime.store.StateArrays;
import org.lightloop.runtime.store.StorageException;

/** The parameters that a run starts from, in place of its model's initial values. */
record InitialParameters(Path source, Map<String, DataArray> arrays) {
  static InitialParameters read(DataFiles files, Path source) {
    if (Files.isDirectory(source)) {
      throw new BadInputException(
          "'initial' is the folder " + source + "; name its pretrained.npz or parameters.npz");
    }
    return new InitialParameters(source, files.readAll(source));
  }

  /** Refuses the parameters of another network than the one that was built on {@code state}. */
  void requireFit(RunState state) {
    Map<String, DataArray> own = StateArrays.of(Assembly.parameters(state));
    own.forEach(
        (name, array) -> {
          DataArray given = arrays.get(name);
          if (given == null) {
            throw new BadInputException(source + " lacks the model's array '" + name + "'");
          } else if (!given.shape().equals(array.shape())) {
            throw new BadInputException(
                "%s has '%s' in the shape %s, and the model in %s"
                    .formatted(source, name, given.shape(), array.shape()));
          }
        });
    for (String name : arrays.keySet()) {
      if (!own.containsKey(name)) {
        throw new BadInputException(
            source + " has an array '" + name + "', and the model has none");
      }
    }
  }

  void write(DataFiles files, Path copy) {
    StorageException.guard(copy, () -> files.write(copy, arrays));
  }

  void putInto(RunState state) {
    arrays.forEach((name, array) -> StateArrays.put(Assembly.parameters(state), name, array));
  }
}
