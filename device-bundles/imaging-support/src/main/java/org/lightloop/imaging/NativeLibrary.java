package org.lightloop.imaging;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.lightloop.api.device.MissingSoftwareException;

/**
 * A C library behind a Java interface. Parameters and results are {@code short}, {@code int},
 * {@code long}, {@code double}, a {@link MemorySegment} for a pointer, or a {@code String}.
 */
public final class NativeLibrary implements InvocationHandler {
  private static final Map<Class<?>, MemoryLayout> LAYOUTS =
      Map.of(
          short.class, ValueLayout.JAVA_SHORT,
          int.class, ValueLayout.JAVA_INT,
          long.class, ValueLayout.JAVA_LONG,
          double.class, ValueLayout.JAVA_DOUBLE,
          String.class, ValueLayout.ADDRESS,
          MemorySegment.class, ValueLayout.ADDRESS);

  private final Map<Method, MemorySegment> symbols = new HashMap<>();
  private final Map<Method, MethodHandle> handles = new ConcurrentHashMap<>();

  private NativeLibrary() {}

  /**
   * Loads a library for good. Unloading one crashes the process if it has left a thread or, as GLib
   * does, registered types.
   *
   * @param naming gives each method's name in C
   * @param install what provides the library, for the message if it or a function is missing
   */
  public static <T> T bind(
      Class<T> functions, UnaryOperator<String> naming, String library, String install) {
    SymbolLookup lookup = load(library, install);
    NativeLibrary calls = new NativeLibrary();
    for (Method method : functions.getMethods()) {
      String name = naming.apply(method.getName());
      calls.symbols.put(
          method,
          lookup
              .find(name)
              .orElseThrow(() -> new MissingSoftwareException(name + " in " + library, install)));
    }
    return functions.cast(
        Proxy.newProxyInstance(functions.getClassLoader(), new Class<?>[] {functions}, calls));
  }

  /** The naming that makes {@code pl_cam_open} of {@code plCamOpen}. */
  public static String snakeCase(String name) {
    return name.replaceAll("([A-Z])", "_$1").toLowerCase(Locale.ROOT);
  }

  /** The C string at a pointer; empty for NULL. */
  public static String text(MemorySegment pointer) {
    return pointer.address() == 0 ? "" : pointer.reinterpret(Long.MAX_VALUE).getString(0);
  }

  private static SymbolLookup load(String library, String install) {
    try {
      return SymbolLookup.libraryLookup(library, Arena.global());
    } catch (IllegalArgumentException _) {
      throw new MissingSoftwareException(library, install);
    }
  }

  @Override
  public @Nullable Object invoke(Object proxy, Method method, Object @Nullable [] arguments)
      throws Throwable {
    if (method.getDeclaringClass() == Object.class) {
      return method.invoke(this, arguments);
    }
    try (Arena strings = Arena.ofConfined()) {
      Object[] values = arguments == null ? new Object[0] : arguments;
      for (int at = 0; at < values.length; at++) {
        if (values[at] instanceof String text) {
          values[at] = strings.allocateFrom(text);
        }
      }
      Object result = handles.computeIfAbsent(method, this::link).invokeWithArguments(values);
      return method.getReturnType() == String.class ? text((MemorySegment) result) : result;
    }
  }

  private MethodHandle link(Method method) {
    FunctionDescriptor signature =
        FunctionDescriptor.ofVoid(
            Stream.of(method.getParameterTypes()).map(LAYOUTS::get).toArray(MemoryLayout[]::new));
    MemoryLayout result = LAYOUTS.get(method.getReturnType());
    return Linker.nativeLinker()
        .downcallHandle(
            symbols.get(method), result == null ? signature : signature.changeReturnLayout(result));
  }
}
