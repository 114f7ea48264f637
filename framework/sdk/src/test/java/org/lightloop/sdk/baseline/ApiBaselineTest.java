package org.lightloop.sdk.baseline;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.lightloop.testkit.Prerequisites;

/** Fails the build if the API would break a bundle that was built against the baseline. */
class ApiBaselineTest {
  private static final Path FRAMEWORK = Prerequisites.root().resolve("framework");
  private static final Path FILE = FRAMEWORK.resolve("sdk/api-baseline.txt");
  private static final String RENEWAL =
      "./lightloop test -Dquick -pl framework/sdk -am -Dtest=ApiBaselineTest"
          + " -Dsurefire.failIfNoSpecifiedTests=false -Dapi.renew";

  @Test
  void theApiKeepsItsPromises() throws IOException {
    List<ApiPackage> exported = new ArrayList<>();
    for (String module : List.of("api", "compute")) {
      exported.addAll(ApiPackage.allIn(FRAMEWORK.resolve(module).resolve("target/classes")));
    }
    Baseline now = new Baseline(exported);
    if (Boolean.getBoolean("api.renew")) {
      renew(now);
      return;
    }
    List<String> breaks = now.breaks(Baseline.parse(Files.readString(FILE)));
    assertTrue(
        breaks.isEmpty(),
        () ->
            "This would break installed bundles:\n  %s\nUndo it, or accept it with\n  %s"
                .formatted(String.join("\n  ", breaks), RENEWAL));
  }

  private static void renew(Baseline now) throws IOException {
    Baseline renewed = now.versionedAfter(Baseline.parse(Files.readString(FILE)));
    for (ApiPackage each : renewed.packages()) {
      if (!each.version().equals(now.find(each.name()).orElseThrow().version())) {
        String module = each.name().split("\\.")[2];
        Path info =
            FRAMEWORK
                .resolve(module + "/src/main/java/" + each.name().replace('.', '/'))
                .resolve("package-info.java");
        Files.writeString(
            info,
            Files.readString(info)
                .replaceFirst("@Version\\(.*\\)", "@Version(\"" + each.version() + "\")"));
        System.out.println(each.name() + " is now " + each.version());
      }
    }
    Files.writeString(FILE, renewed.text());
  }
}
