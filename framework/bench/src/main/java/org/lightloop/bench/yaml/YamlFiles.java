package org.lightloop.bench.yaml;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Objects;
import org.lightloop.api.BadInputException;
import org.lightloop.api.host.SettingFiles;
import org.lightloop.api.settings.SettingTree;
import org.osgi.service.component.annotations.Component;
import org.yaml.snakeyaml.reader.UnicodeReader;

/** Reads and writes settings as YAML. */
@Component
public final class YamlFiles implements SettingFiles {
  private static final int LARGEST_BYTES = 1 << 20;

  @Override
  public SettingTree read(Path file) {
    Path folder = Objects.requireNonNullElse(file.toAbsolutePath().normalize().getParent(), file);
    return parse(textOf(file), file.toString(), folder);
  }

  /** Reads YAML that is not in a file; {@code source} stands for it in messages. */
  public SettingTree parse(String yaml, String source, Path folder) {
    return new YamlReader(source, folder).read(yaml);
  }

  @Override
  public String toYaml(SettingTree settings) {
    return YamlWriter.write(settings);
  }

  private static String textOf(Path file) {
    if (Files.isDirectory(file)) {
      throw new BadInputException(file + " is a folder, not a YAML file");
    }
    try (InputStream in = Files.newInputStream(file)) {
      byte[] bytes = in.readNBytes(LARGEST_BYTES + 1);
      if (bytes.length > LARGEST_BYTES) {
        throw new BadInputException(file + " is larger than 1 MiB, the limit for a settings file");
      }
      StringWriter text = new StringWriter();
      new UnicodeReader(new ByteArrayInputStream(bytes)).transferTo(text);
      return text.toString();
    } catch (NoSuchFileException e) {
      throw new BadInputException(file + " does not exist", e);
    } catch (AccessDeniedException e) {
      throw new BadInputException(file + " cannot be read: permission denied", e);
    } catch (CharacterCodingException e) {
      throw new BadInputException(file + " is not UTF-8 text; save it with the encoding UTF-8", e);
    } catch (IOException e) {
      throw new BadInputException(file + " cannot be read: " + e.getMessage(), e);
    }
  }
}
