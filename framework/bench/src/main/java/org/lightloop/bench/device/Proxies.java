package org.lightloop.bench.device;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Stand-ins that show nothing of what is behind them. Handlers never get a null argument array. */
public final class Proxies {
  private static final Object[] NONE = {};

  private Proxies() {}

  public static <T> T of(Class<T> type, InvocationHandler handler) {
    return type.cast(of(type.getClassLoader(), List.of(type), handler));
  }

  public static Object of(ClassLoader loader, List<Class<?>> types, InvocationHandler handler) {
    return Proxy.newProxyInstance(
        loader,
        types.toArray(Class<?>[]::new),
        (proxy, method, arguments) ->
            method.getDeclaringClass() == Object.class
                ? asPlainObject(proxy, method, arguments)
                : handler.invoke(proxy, method, arguments == null ? NONE : arguments));
  }

  /** Calls the method on {@code target}, and throws what it throws. */
  public static @Nullable Object forward(Object target, Method method, Object[] arguments)
      throws Throwable {
    try {
      return method.invoke(target, arguments);
    } catch (InvocationTargetException e) {
      throw Objects.requireNonNullElse(e.getCause(), e);
    }
  }

  private static Object asPlainObject(Object proxy, Method method, Object[] arguments) {
    return switch (method.getName()) {
      case "equals" -> proxy == arguments[0];
      case "hashCode" -> System.identityHashCode(proxy);
      default -> "a device";
    };
  }
}
