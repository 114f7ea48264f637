package org.lightloop.itests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.lightloop.api.calibration.Calibrator;
import org.lightloop.api.device.BinaryDisplay;
import org.lightloop.api.device.Camera;
import org.lightloop.api.device.Device;
import org.lightloop.api.device.DeviceNeed;
import org.lightloop.api.device.Driver;
import org.lightloop.api.device.DriverContext;
import org.lightloop.api.device.EventSensor;
import org.lightloop.api.device.GreyDisplay;
import org.lightloop.api.device.OpticalTable;
import org.lightloop.api.device.Size;
import org.lightloop.api.settings.SettingTree;
import org.lightloop.bench.definition.BenchDefinition;
import org.lightloop.bench.definition.Capabilities;
import org.lightloop.bench.definition.DeviceDefinition;
import org.lightloop.bench.device.Drivers;
import org.lightloop.bench.yaml.YamlFiles;
import org.lightloop.itests.harness.Product;
import org.lightloop.testkit.Prerequisites;
import org.lightloop.testkit.device.BenchContext;

/**
 * Holds each hardware bench file against the simulated bench that its family's examples run on,
 * with the installation's own drivers. No real device is opened.
 */
class HardwareBenchesTest {
  /** The class of what each real driver opens. */
  private static final Map<String, String> DEVICES =
      Map.of(
          "monitor", "device.monitor.MonitorDisplay",
          "alp-dmd", "device.alp.AlpDmd",
          "aravis-camera", "imaging.TriggeredCamera",
          "pvcam-camera", "imaging.TriggeredCamera",
          "prophesee", "device.prophesee.EventCamera",
          "kdc101", "device.kdc101.ServoStage",
          "ad5370", "device.dac.Dac",
          "scpi-led", "device.scpi.LedDriver$Led",
          "scpi-supply", "device.scpi.Supply",
          "scpi-power-meter", "device.scpi.Meters");

  /** Rigs ask whether there is a laser, and whether sources and meters can work in bursts. */
  private static final Set<String> OPTIONAL =
      Set.of(
          "laser",
          "VoltageSource.sequenceLength",
          "VoltageSource.play",
          "PowerMeter.bufferLength",
          "PowerMeter.arm",
          "PowerMeter.readTriggered");

  private static final Pattern COMPONENT = Pattern.compile("OSGI-INF/([^,]+)\\.xml");
  private static final Drivers DRIVERS = new Drivers();
  private static final Map<String, Driver<?>> BY_NAME = new HashMap<>();
  private static URLClassLoader bundles;

  @BeforeAll
  static void loadTheInstalledDrivers() throws Exception {
    List<URL> urls = new ArrayList<>();
    for (Path jar : jars("")) {
      urls.add(jar.toUri().toURL());
    }
    bundles =
        new URLClassLoader(urls.toArray(URL[]::new), HardwareBenchesTest.class.getClassLoader());
    for (Path jar : jars("org.lightloop.device.")) {
      for (Driver<?> driver : components(jar, Driver.class)) {
        DRIVERS.add(driver, jar.toString(), "1");
        BY_NAME.put(driver.name(), driver);
      }
    }
  }

  @AfterAll
  static void release() throws IOException {
    bundles.close();
  }

  @ParameterizedTest
  @CsvSource({
    "encoder-real,encoder-sim,encoder",
    "diffractive-real,diffractive-lab-sim,spiking.diffractive",
    "chip-real,chip-sim,photonic.unet"
  })
  void offersAllThatTheSimulatedBenchDoes(String realFile, String simulatedFile, String family)
      throws Exception {
    Map<String, DeviceDefinition> real = read(realFile);
    Map<String, Class<?>> types = new HashMap<>();
    for (DeviceDefinition device : real.values()) {
      DRIVERS.resolve(device, realFile);
      Class<?> type = bundles.loadClass("org.lightloop." + DEVICES.get(device.driver()));
      types.put(device.role(), type);
      device
          .limits()
          .requireApplicable(
              device.role(),
              (Device) Proxy.newProxyInstance(bundles, type.getInterfaces(), (_, _, _) -> null));
    }

    List<DeviceNeed> needs = new ArrayList<>();
    for (Calibrator<?> each :
        components(jars("org.lightloop.model." + family).getFirst(), Calibrator.class)) {
      needs.addAll(each.needs());
    }
    assertEquals(real.keySet(), needs.stream().map(DeviceNeed::role).collect(Collectors.toSet()));
    needs.forEach(
        need ->
            assertTrue(
                need.capability().isAssignableFrom(types.get(need.role())), need.toString()));

    Map<String, DeviceDefinition> simulated = new HashMap<>(read(simulatedFile));
    try (Device table = open(simulated.remove(DeviceDefinition.TABLE), Optional.empty())) {
      simulated.keySet().removeAll(OPTIONAL);
      assertEquals(simulated.keySet(), real.keySet());
      for (DeviceDefinition each : simulated.values()) {
        try (Device device = open(each, Optional.of((OpticalTable) table))) {
          Set<String> lacking = methodsOf(device.getClass());
          lacking.removeAll(methodsOf(types.get(each.role())));
          assertTrue(OPTIONAL.containsAll(lacking), each.role() + " lacks " + lacking);
          assertEquals(sizeOf(device), sizeOf(real.get(each.role())), each.role());
        }
        assertEquals(each.limits(), real.get(each.role()).limits(), each.role());
      }
    }
  }

  @Test
  void noModelStrategyOrApplicationKnowsASimulator() throws IOException {
    Pattern simulators = Pattern.compile("OpticalTable|org/lightloop/(device|sim)/");
    for (String kind : List.of("model", "strategy", "app")) {
      for (Path path : jars("org.lightloop." + kind + ".")) {
        try (JarFile jar = new JarFile(path.toFile())) {
          for (JarEntry entry : Collections.list(jar.entries())) {
            String text =
                new String(jar.getInputStream(entry).readAllBytes(), StandardCharsets.ISO_8859_1);
            assertFalse(simulators.matcher(text).find(), entry.getName());
          }
        }
      }
    }
  }

  private static Map<String, DeviceDefinition> read(String name) {
    Path file = Prerequisites.root().resolve("examples/benches/" + name + ".yaml");
    return BenchDefinition.parse(new YamlFiles().read(file)).devices();
  }

  private static Device open(DeviceDefinition device, Optional<OpticalTable> table) {
    return open(
        BY_NAME.get(device.driver()), device.settings(), new BenchContext(device.role(), table));
  }

  private static <S extends Record> Device open(
      Driver<S> driver, SettingTree settings, DriverContext context) {
    return driver.open(settings.bind(driver.settingsType()), context);
  }

  /** The capabilities' methods that the class implements, and does not leave to a default. */
  private static Set<String> methodsOf(Class<?> type) throws NoSuchMethodException {
    Set<String> names = new HashSet<>();
    for (Class<?> capability : Capabilities.OF_DEVICES) {
      for (Method method :
          capability.isAssignableFrom(type) ? capability.getMethods() : new Method[0]) {
        if (!type.getMethod(method.getName(), method.getParameterTypes()).isDefault()) {
          names.add(capability.getSimpleName() + "." + method.getName());
        }
      }
    }
    return names;
  }

  private static Optional<Size> sizeOf(Device device) {
    return Optional.ofNullable(
        switch (device) {
          case BinaryDisplay display -> display.size();
          case GreyDisplay display -> display.size();
          case Camera camera -> camera.size();
          case EventSensor sensor -> sensor.size();
          default -> null;
        });
  }

  private static Optional<Size> sizeOf(DeviceDefinition device) {
    Map<String, String> keys = device.settingTexts();
    return Stream.of(
            List.of("grid.rows", "grid.columns"),
            List.of("region.height", "region.width"),
            List.of("height", "width"))
        .filter(keys.keySet()::containsAll)
        .map(
            pair ->
                new Size(
                    Integer.parseInt(keys.get(pair.get(0))),
                    Integer.parseInt(keys.get(pair.get(1)))))
        .findFirst();
  }

  private static List<Path> jars(String prefix) throws IOException {
    try (Stream<Path> all = Files.list(Product.INSTALLATION.resolve("bundles"))) {
      List<Path> jars = all.filter(jar -> jar.getFileName().toString().startsWith(prefix)).toList();
      assertFalse(jars.isEmpty(), "no bundle " + prefix);
      return jars;
    }
  }

  /** The bundle's components of this type, made as Declarative Services would. */
  private static <T> List<T> components(Path path, Class<T> type) throws Exception {
    List<T> found = new ArrayList<>();
    try (JarFile jar = new JarFile(path.toFile())) {
      Matcher name =
          COMPONENT.matcher(jar.getManifest().getMainAttributes().getValue("Service-Component"));
      while (name.find()) {
        if (type.isAssignableFrom(bundles.loadClass(name.group(1)))) {
          // Only their settings and needs are asked for, which use no service.
          Constructor<?> maker = bundles.loadClass(name.group(1)).getConstructors()[0];
          found.add(type.cast(maker.newInstance(new Object[maker.getParameterCount()])));
        }
      }
    }
    return found;
  }
}
