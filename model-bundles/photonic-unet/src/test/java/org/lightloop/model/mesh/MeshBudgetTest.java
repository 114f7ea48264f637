package org.lightloop.model.mesh;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.lightloop.api.BadInputException;
import org.lightloop.api.settings.SettingTree;

class MeshBudgetTest {
  @Test
  void theStandardDesignAddsUp() {
    Map<String, Number> figures = budget();
    assertEquals(6 * 0.3 + 5 * 0.2 + 2 * 0.1, figures.get("block_loss_db").doubleValue(), 1e-9);
    assertEquals(6, figures.get("cascade_depth"));
    assertEquals(1, figures.get("cascade_depth_with_fan_out"));
    assertEquals(12.0832, figures.get("tops").doubleValue(), 1e-9);
    assertEquals(0.64, figures.get("heater_power_w").doubleValue(), 1e-9);
  }

  @Test
  void largerBlocksNeedFewerHeatersAndLoseMore() {
    assertEquals(0.32, budget("block=8").get("heater_power_w").doubleValue(), 1e-9);
    assertTrue(budget("block=8").get("block_loss_db").doubleValue() > 4);
    assertThrows(BadInputException.class, () -> budget("block=6"));
  }

  private static Map<String, Number> budget(String... settings) {
    return new MeshBudget().figures(SettingTree.parse(settings).bind(BudgetSettings.class));
  }
}
