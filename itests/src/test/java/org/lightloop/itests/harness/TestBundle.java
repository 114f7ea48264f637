package org.lightloop.itests.harness;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.ToolProvider;

/** Compiles one class into a bundle, as a plug-in's author might, mistakes included. */
public final class TestBundle {
  private static final String CLASS = "probe.Probe";
  private static final Pattern IMPORT =
      Pattern.compile("\\b(org\\.(?:lightloop|osgi|nd4j)[a-z0-9.]*)\\.[A-Z*]");

  private final String name;
  private final String source;
  private final Map<String, String> headers = new HashMap<>();
  private final Set<String> imports = new TreeSet<>();
  private String component = "";
  private String references = "";

  /** The {@code source} declares {@code public class Probe}, and has no package line. */
  public TestBundle(String name, String version, String source) {
    this.name = name;
    this.source = source;
    headers.put("Bundle-ManifestVersion", "2");
    headers.put("Bundle-SymbolicName", name);
    headers.put("Bundle-Version", version);
    IMPORT.matcher(source).results().forEach(match -> imports.add(match.group(1)));
  }

  /** Makes the class a delayed Declarative Services component. */
  public TestBundle providing(String service) {
    component = "<service><provide interface='" + service + "'/></service>";
    return header("Service-Component", "OSGI-INF/probe.xml");
  }

  /** Makes the component depend on a service, and sets any field that is named {@code field}. */
  public TestBundle needing(String service, String field) {
    references += "<reference name='%s' interface='%s' field='%1$s'/>".formatted(field, service);
    return this;
  }

  public TestBundle importing(String clause) {
    imports.add(clause);
    return this;
  }

  public TestBundle header(String key, String value) {
    headers.put(key, value);
    return this;
  }

  /** Writes {@code NAME.jar} in the folder, over any earlier one. */
  public Path writeTo(Path folder) throws IOException {
    Path work = Files.createTempDirectory(Files.createDirectories(folder), "classes");
    Path java = Files.writeString(work.resolve("Probe.java"), "package probe;\n" + source);
    ByteArrayOutputStream errors = new ByteArrayOutputStream();
    int status =
        ToolProvider.getSystemJavaCompiler()
            .run(null, errors, errors, "-proc:none", "-parameters", java.toString());
    assertEquals(0, status, () -> errors.toString(StandardCharsets.UTF_8));
    Path file = folder.resolve(name + ".jar");
    try (JarOutputStream jar = new JarOutputStream(Files.newOutputStream(file), manifest());
        Stream<Path> compiled = Files.list(work)) {
      for (Path each : compiled.toList()) {
        jar.putNextEntry(new JarEntry("probe/" + each.getFileName()));
        Files.copy(each, jar);
      }
      jar.putNextEntry(new JarEntry("OSGI-INF/probe.xml"));
      jar.write(description().getBytes(StandardCharsets.UTF_8));
    }
    return file;
  }

  private Manifest manifest() {
    Manifest manifest = new Manifest();
    Attributes main = manifest.getMainAttributes();
    main.put(Attributes.Name.MANIFEST_VERSION, "1.0");
    headers.forEach(main::putValue);
    if (!imports.isEmpty()) {
      main.putValue("Import-Package", String.join(",", imports));
    }
    return manifest;
  }

  private String description() {
    return """
    <scr:component xmlns:scr='http://www.osgi.org/xmlns/scr/v1.5.0' name='%s'>
      <implementation class='%s'/>%s%s
    </scr:component>
    """
        .formatted(name, CLASS, component, references);
  }
}
