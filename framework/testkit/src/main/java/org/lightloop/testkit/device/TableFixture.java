package org.lightloop.testkit.device;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.lightloop.api.device.BitFrame;
import org.lightloop.api.device.Driver;
import org.lightloop.api.device.DriverContext;
import org.lightloop.api.device.GreyFrame;
import org.lightloop.api.device.OpticalTable;
import org.lightloop.api.settings.SettingTree;

/**
 * The fixture of a driver that looks at a simulated table. The driver reaches the table through a
 * cable, as it does from another process. For a sensor, override {@link #illuminate} and {@link
 * #trigger} with calls to {@link #table}.
 */
public class TableFixture implements Fixture {
  /** The table itself, which a stall or a pulled cable does not affect. */
  protected final OpticalTable table;

  private final String port;
  private final Cable cable = new Cable();
  private volatile double[] values = {0};
  private volatile @Nullable GreyFrame picture;
  private volatile List<BitFrame> patterns = List.of();

  public TableFixture(OpticalTable table, String port) {
    this.table = table;
    this.port = port;
  }

  /** Opens a table with settings written as {@code key=value}. */
  public static <S extends Record> OpticalTable open(Driver<S> driver, String... settings) {
    return (OpticalTable)
        driver.open(
            SettingTree.parse(settings).bind(driver.settingsType()),
            new BenchContext("table", Optional.empty()));
  }

  @Override
  public List<String> settings() {
    return List.of();
  }

  @Override
  public DriverContext context() {
    Object distant =
        Proxy.newProxyInstance(
            OpticalTable.class.getClassLoader(),
            new Class<?>[] {OpticalTable.class},
            (_, method, arguments) -> forward(method, arguments));
    return new BenchContext(port, Optional.of((OpticalTable) distant));
  }

  @Override
  public boolean stall() {
    cable.stall();
    return true;
  }

  @Override
  public void unplug() {
    cable.unplug();
  }

  @Override
  public void restore() {
    cable.restore();
  }

  /** A table's mirrors and stages rest between calls, so only a source can be unsafe. */
  @Override
  public boolean isSafe() {
    return Arrays.stream(values).allMatch(value -> value == 0);
  }

  @Override
  public double[] outputs() {
    return values.clone();
  }

  @Override
  public GreyFrame picture() {
    return Objects.requireNonNull(picture, "no picture reached the table");
  }

  @Override
  public List<BitFrame> patterns() {
    return patterns;
  }

  private @Nullable Object forward(Method method, Object[] arguments) throws Throwable {
    cable.pass();
    Object answer;
    try {
      answer = method.invoke(table, arguments);
    } catch (InvocationTargetException e) {
      throw Objects.requireNonNull(e.getCause());
    }
    switch (method.getName()) {
      case "set" -> values = ((double[]) arguments[1]).clone();
      case "show" -> picture = (GreyFrame) arguments[1];
      case "play", "playAt" ->
          patterns =
              ((List<?>) arguments[arguments.length - 1])
                  .stream().map(BitFrame.class::cast).toList();
      default -> {}
    }
    return answer;
  }
}
