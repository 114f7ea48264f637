package org.lightloop.strategy.dual;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.lightloop.strategy.dual.Stretch.Kind;

class StretchTest {
  private static final SepnSettings SEPN = new SepnSettings(List.of(), 0, 1, 0.4, 0.001);

  @Test
  void withoutRehearsalTheSepnsAreApartAndThenConnected() {
    assertEquals(
        List.of(
            new Stretch("adapting, SEPNs apart", Kind.APART, 40),
            new Stretch("adapting, SEPNs connected", Kind.CONNECTED, 60)),
        Stretch.plan(100, SEPN, new RehearsalSettings(0, 5)));
  }

  @Test
  void roundsShareOutEverySampleAndEndOnTheBench() {
    List<Stretch> plan = Stretch.plan(100, SEPN, new RehearsalSettings(1000, 3));
    assertEquals(
        Map.of(Kind.REHEARSING, 1000L, Kind.APART, 40L, Kind.CONNECTED, 60L),
        plan.stream()
            .collect(
                Collectors.groupingBy(Stretch::kind, Collectors.summingLong(Stretch::samples))));
    assertEquals(plan.size(), plan.stream().map(Stretch::name).distinct().count());
    assertEquals(Kind.REHEARSING, plan.getFirst().kind());
    assertEquals(Kind.CONNECTED, plan.getLast().kind());
  }
}
