package org.lightloop.bench.wire;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Type;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.lightloop.api.BadInputException;
import org.lightloop.api.device.Capability;
import org.lightloop.api.device.DeviceException;
import org.lightloop.bench.device.DeviceStatus;
import org.lightloop.bench.device.Fault;

/** A whole request or reply, however many packets carry it. */
public record Letter(ObjectNode fields, Body body) {
  static final long LARGEST_BYTES = 1L << 30;

  public Letter {
    if (body.remaining() > LARGEST_BYTES) {
      throw new BadInputException("a remote sequence holds at most 1 GiB; use smaller batches");
    }
  }

  public static Letter request(String call, Object... arguments) {
    Body body = new Body();
    ObjectNode fields = Fields.object().put("call", call);
    ArrayNode encoded = fields.putArray("args");
    for (Object argument : arguments) {
      encoded.add(Values.encode(argument, body));
    }
    return new Letter(fields, body);
  }

  static Letter request(Method method, Object[] arguments) {
    Letter request = request(method.getName(), arguments);
    request.fields.put("capability", method.getDeclaringClass().getSimpleName());
    return request;
  }

  public static Letter answer(@Nullable Object result) {
    Body body = new Body();
    return new Letter(Fields.object().set("result", Values.encode(result, body)), body);
  }

  public static Letter failure(Throwable thrown) {
    Throwable cause = thrown instanceof InvocationTargetException ? thrown.getCause() : thrown;
    ObjectNode fields = Fields.object();
    switch (cause) {
      case Fault fault -> fields.put("error", fault.reason()).put("detail", fault.detail().word());
      case BadInputException e -> fields.put("error", e.getMessage()).put("bad_input", true);
      case DeviceException e -> fields.put("error", e.getMessage());
      case null, default -> fields.put("error", String.valueOf(cause));
    }
    return new Letter(fields, new Body());
  }

  public String call() {
    return fields.path("call").asText();
  }

  /** The method of these capabilities that the request names. */
  public Method methodAmong(Map<String, Method> methods) {
    Method method = methods.get(fields.path("capability").asText() + "." + call());
    if (method == null) {
      throw new DeviceException("there is no call '" + Fields.sentence(fields.path("call")) + "'");
    }
    return method;
  }

  /** By capability and name, such as {@code Camera.arm}. */
  public static Map<String, Method> methodsOf(List<Class<? extends Capability>> capabilities) {
    return capabilities.stream()
        .flatMap(capability -> Stream.of(capability.getMethods()))
        .collect(
            Collectors.toMap(
                m -> m.getDeclaringClass().getSimpleName() + "." + m.getName(), m -> m));
  }

  public Object[] arguments(Method method) {
    Type[] types = method.getGenericParameterTypes();
    JsonNode given = fields.path("args");
    Fields.require(given.isArray() && given.size() == types.length, "the call's arguments");
    Object[] arguments = new Object[types.length];
    for (int i = 0; i < types.length; i++) {
      arguments[i] = Values.decode(given.get(i), types[i], body);
    }
    return arguments;
  }

  /** The reply's result, or its error thrown. */
  JsonNode result() {
    if (!fields.has("error")) {
      Fields.require(fields.has("result"), "a result or an error");
      return fields.get("result");
    }
    String error = Fields.sentence(fields.get("error"));
    if (fields.path("bad_input").booleanValue()) {
      throw new BadInputException(error);
    }
    for (DeviceStatus.Detail detail : DeviceStatus.Detail.values()) {
      if (detail.isFailure() && detail.word().equals(fields.path("detail").asText())) {
        throw new Fault(detail, "", error);
      }
    }
    throw new DeviceException(error);
  }
}
