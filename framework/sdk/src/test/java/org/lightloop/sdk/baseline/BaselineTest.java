package org.lightloop.sdk.baseline;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Compiles changed copies of a small API, and compares each with the original's text. */
class BaselineTest {
  private static final String ORIGINAL =
      """
      public interface Lamp {
        int LEVELS = 256;
        void set(double level);
        default java.util.List<String> modes() { return null; }
        record Spot(int x) {}
        class Cable { public Cable() {} public void pull() {} private void hum() {} }
        @org.osgi.annotation.versioning.ProviderType interface Context { long seed(); }
        @interface Note { String doc(); }
        enum Colour { RED, GREEN }
      }
      """;

  @TempDir static Path folder;
  private static Baseline original;

  @BeforeAll
  static void compileTheOriginal() throws IOException {
    original = Baseline.parse(compile(ORIGINAL).text());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          void set(double level);      | void set(float level);            | lost 'abstract set(double): void'
          void set(double level);      | void set(double l); void off();   | implementers for 'abstract off(): void'
          default java.util.List<String> modes() { return null; } | java.util.List<String> modes(); | implementers for 'abstract modes()
          List<String>                 | List<Integer>                     | lost 'modes(): List<String>'
          interface Lamp               | interface Lamp extends Runnable   | implementers for 'implements Runnable'
          256                          | 255                               | LEVELS: int = 256
          Spot(int x)                  | Spot(int x, int y)                | Spot lost 'new(int)'
          record Spot(int x) {}        | ;                                 | Spot is gone
          class Cable                  | final class Cable                 | lost 'open to subtypes'
          public void pull()           | void pull()                       | lost 'pull(): void'
          pull() {}                    | pull() throws Exception {}        | lost 'pull(): void'
          String doc();                | String doc(); int rank();         | implementers for 'abstract rank(): int'
          RED, GREEN                   | RED                               | lost 'static GREEN
          """)
  void aBreakIsFoundAndRaisesTheMajorVersion(String before, String after, String words)
      throws IOException {
    Baseline changed = compile(ORIGINAL.replace(before, after));
    String breaks = String.join("\n", changed.breaks(original));
    assertTrue(breaks.contains(words), breaks);
    assertEquals("2.0.0", renewedVersion(changed));
  }

  @Test
  void additionsPassAndRaiseTheMinorVersion() throws IOException {
    Baseline changed =
        compile(
            ORIGINAL
                .replace(
                    "void set(double level);",
                    "default void set(double level) {} default void off() {} interface Lens { void"
                        + " focus(); }")
                .replace(
                    "Spot(int x) {}", "Spot(int x, int y) { public Spot(int x) { this(x, 0); } }")
                .replace("long seed();", "long seed(); String role();")
                .replace("String doc();", "String doc(); int rank() default 0;")
                .replace("GREEN", "GREEN, BLUE"));
    assertEquals(List.of(), changed.breaks(original));
    assertEquals("1.3.0", renewedVersion(changed));
  }

  @Test
  void aPrivateChangeIsNoChange() throws IOException {
    assertEquals("1.2.0", renewedVersion(compile(ORIGINAL.replace("hum", "buzz"))));
  }

  @Test
  void aPackageCannotBeWithdrawn() {
    assertEquals(List.of("optics is no longer exported"), new Baseline(List.of()).breaks(original));
  }

  private static String renewedVersion(Baseline changed) {
    return changed.versionedAfter(original).packages().getFirst().version();
  }

  private static Baseline compile(String source) throws IOException {
    Path work = Files.createTempDirectory(folder, "api");
    Path lamp = Files.writeString(work.resolve("Lamp.java"), "package optics;\n" + source);
    Path info =
        Files.writeString(
            work.resolve("package-info.java"),
            "@org.osgi.annotation.bundle.Export @org.osgi.annotation.versioning.Version(\"1.2.0\")"
                + " package optics;");
    assertEquals(
        0,
        ToolProvider.getSystemJavaCompiler()
            .run(null, null, null, "-proc:none", lamp.toString(), info.toString()));
    return new Baseline(ApiPackage.allIn(work));
  }
}
