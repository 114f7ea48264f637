package org.lightloop.device.kdc101;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.lightloop.api.BadInputException;
import org.lightloop.api.device.Device;
import org.lightloop.api.device.DeviceException;
import org.lightloop.api.device.Identity;
import org.lightloop.api.device.Positioner;
import org.lightloop.api.settings.SettingTree;
import org.lightloop.testkit.Eventually;
import org.lightloop.testkit.device.BenchContext;
import org.lightloop.testkit.device.Wire;

class Kdc101Test {
  private static final String STATUS = "900401005001";
  private static final String POSITION = "110401005001";
  private static final String HOME = "430401005001";
  private static final String STOP = "650401025001";
  private static final String KEEP_ALIVE = "920400005001";
  private static final String INFO = "050000005001";

  private final ControllerStandIn controller = new ControllerStandIn();
  private final Wire wire = new Wire(controller);
  private final Path port = wire.terminal();
  private Device device;

  @AfterEach
  void close() {
    if (device != null) {
      device.close();
    }
    wire.close();
  }

  @Test
  void homesMovesAndStopsWithTheBytesOfARealController() {
    String move = "53040600d0010100f60d0100";
    controller.answer(INFO, "0100dd16ccff/" + Recorded.NOT_HOMED + "/" + Recorded.INFO);
    controller.answer("110201005001", Recorded.ENABLED);
    controller.answer(HOME, Recorded.HOMED);
    controller.answer(move, "64040e0081500100f40d01/000000000000051090");
    controller.answer(STOP, Recorded.STOPPED_AT_94400);
    // The capture has one status answer. The others are its status blocks under that header.
    controller.answer(
        STATUS,
        Recorded.NOT_HOMED,
        Recorded.NOT_HOMED,
        Recorded.asStatus(Recorded.MOVED_TO_34551),
        Recorded.asStatus(Recorded.MOVED_TO_69108),
        Recorded.asStatus(Recorded.STOPPED_AT_94400),
        "91040e0081500100feffffff0000000000051090");
    Positioner stage = open("stage=z8");
    assertEquals(new Identity("KDC101", "0", false), device.identity());
    assertEquals(
        Map.of("reading", "unknown until homed", "homed", false, "counts", -3402019),
        device.report());
    assertEquals(List.of("120000005001", INFO, STATUS), heard());

    stage.moveTo(2);
    stage.stop();
    controller.answer(POSITION, Recorded.AT_MINUS_TWO);
    assertEquals(-2 / 34554.96, stage.position());
    assertEquals(
        List.of(HOME, move, STOP),
        heard().stream().filter(List.of(HOME, move, STOP)::contains).toList());
  }

  @Test
  void writesWhatAnIndependentEncoderWrites() {
    controller.homed = true;
    open("stage=prm1z8", "velocity=10", "acceleration=10", "scale=22.5").moveTo(2);
    assertTrue(heard().contains("13040e00d00101000000000093000000698d0600"), heard()::toString);
    assertTrue(heard().contains("53040600d001010070510100"), heard()::toString);
    assertFalse(heard().contains(HOME));
  }

  @Test
  void keepsTheControllerAwakeWhileIdle() {
    open("stage=z8", "keep_alive=10ms");
    Eventually.holds(
        "keep-alives come", () -> Collections.frequency(controller.heard, KEEP_ALIVE) > 20);
  }

  @Test
  void aDamagedOrStaleAnswerIsNoPosition() {
    controller.homed = true;
    controller.counts = 34551;
    Positioner stage = open("stage=z8");
    String good = Recorded.asStatus(Recorded.MOVED_TO_34551);
    for (String bad :
        List.of(
            good.replace("f786", "f7c6"),
            "00" + good,
            good.replace("0e008150", "0f008150"),
            Recorded.asStatus(Recorded.MOVED_TO_69108) + "/" + good,
            "800000000150")) {
      controller.answer(STATUS, bad);
      assertThrows(DeviceException.class, stage::position, bad);
      assertEquals(34551 / 34554.96, stage.position());
    }
  }

  @Test
  void anOldEndOfMoveDoesNotEndANewMoveWhichIsStoppedAtItsTimeOut() {
    controller.homed = true;
    controller.endless = true;
    controller.answer("53040600d0010100f60d0100", Recorded.MOVED_TO_69108);
    Positioner stage = open("stage=z8", "move_timeout=200ms");
    assertTrue(
        assertThrows(DeviceException.class, () -> stage.moveTo(2))
            .getMessage()
            .contains("move_timeout"));
    Eventually.holds("the stage is stopped", () -> controller.target == null);
  }

  @Test
  void aMoveThatEndsElsewhereFails() {
    controller.homed = true;
    Positioner stage = open("stage=z8", "tolerance=1");
    assertTrue(
        assertThrows(DeviceException.class, () -> stage.moveTo(1))
            .getMessage()
            .contains("stopped short"));
  }

  @Test
  void refusesAnotherUnitAndAnUnhomedStageIfToldTo() {
    assertThrows(BadInputException.class, () -> open("stage=z8", "serial=27000001"));
    Positioner stage = open("stage=z8", "home=false");
    assertThrows(DeviceException.class, stage::position);
    assertThrows(DeviceException.class, () -> stage.moveTo(1));
    assertThrows(BadInputException.class, () -> stage.moveTo(1e9));
    assertFalse(heard().contains(HOME));
  }

  private List<String> heard() {
    return controller.heard.stream().filter(request -> !request.equals(KEEP_ALIVE)).toList();
  }

  private Positioner open(String... settings) {
    SettingTree tree =
        SettingTree.parse("port=" + port, "timeout=1min").with(SettingTree.parse(settings));
    device =
        new Kdc101Driver()
            .open(tree.bind(StageSettings.class), new BenchContext("stage", Optional.empty()));
    return (Positioner) device;
  }
}
