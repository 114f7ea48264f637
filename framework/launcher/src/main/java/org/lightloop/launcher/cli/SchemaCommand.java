package org.lightloop.launcher.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.lightloop.api.BadInputException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Writes the schemas for the plug-ins that this home has, a user's own included. */
@Command(name = "schema", description = "Write JSON Schemas for experiment and bench files.")
final class SchemaCommand extends ControllerCommand {
  @Option(names = "--out", required = true, paramLabel = "DIR", description = "Where to write.")
  Path out = Path.of("");

  SchemaCommand() {
    super(Access.BRIEF);
  }

  @Override
  void run(Session session) {
    FileSchemas schemas =
        new FileSchemas(
            (List<?>) session.call("plugin/list", Map.of()),
            (List<?>) session.call("keys/experiment", Map.of()),
            Fields.of(session.call("keys/bench", Map.of())));
    Map<String, String> files = new LinkedHashMap<>();
    files.put("experiment", write("experiment", schemas.experiment()));
    files.put("bench", write("bench", schemas.bench()));
    session.terminal().result(files, () -> String.join("\n", files.values()));
  }

  private String write(String name, ObjectNode schema) {
    Path file = out.toAbsolutePath().normalize().resolve(name + ".schema.json");
    try {
      Files.createDirectories(out.toAbsolutePath());
      return Files.writeString(file, schema.toPrettyString() + "\n").toString();
    } catch (IOException e) {
      throw new BadInputException("cannot write " + file + ": " + e, e);
    }
  }
}
