package org.lightloop.bench.wire;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.lang.reflect.Method;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.lightloop.api.device.BitFrame;
import org.lightloop.api.device.CameraFrame;
import org.lightloop.api.device.DeviceException;
import org.lightloop.api.device.GreyFrame;
import org.lightloop.api.device.Identity;
import org.lightloop.api.device.Measurement;
import org.lightloop.api.device.OpticalTable;
import org.lightloop.api.device.Size;
import org.lightloop.bench.definition.Capabilities;
import org.lightloop.testkit.Mutations;

class DecodingTest {
  private static final String START = "{'v':1,'type':'request','session':'s','id':1,'attempt':0,";
  private static final String PLAY =
      START
          + "'capability':'BinaryDisplay','call':'play','args':[{'purpose':'run','id':1,'attempt':0,'clock':0},";
  private static final Map<String, Method> METHODS = Letter.methodsOf(Capabilities.OF_DEVICES);

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "[]",
        "{'v':1",
        "{'v':1,'type':'request','session':'../x','id':1,'attempt':0}",
        "{'v':1,'type':'other','session':'s','id':1,'attempt':0}",
        "{'v':1,'type':'request','session':'s','id':1.5,'attempt':0}",
        START + "'capability':'Object','call':'getClass','args':[]}",
        START + "'capability':'Device','call':'identity','args':[]}",
        START + "'capability':'LightSource','call':'setLevel','args':[]}",
        START + "'capability':'LightSource','call':'setLevel','args':[null]}",
        START + "'capability':'LightSource','call':'setLevel','args':['0,5']}",
        START + "'capability':'VoltageSource','call':'setVoltages','args':[{'a':1}]}",
        START
            + "'capability':'GreyDisplay','call':'show','args':[{'height':65536,'width':65536}]}\n",
        START + "'capability':'GreyDisplay','call':'show','args':[{'height':2,'width':2}]}\nabc",
        PLAY + "{'count':1000000,'height':16384,'width':16384,'bits':1}]}\nab",
        PLAY + "{'count':-1,'height':2,'width':2,'bits':1}]}\n",
        PLAY + "{'count':1,'height':2,'width':2,'bits':1}]}\nab",
        PLAY + "{'count':1,'height':2,'width':2,'bits':8}]}\na"
      })
  void aMalformedRequestIsRefused(String payload) {
    assertThrows(DeviceException.class, () -> arguments(payload));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        PLAY + "{'count':2,'height':4,'width':2,'bits':1}]}\nab",
        START + "'capability':'GreyDisplay','call':'show','args':[{'height':2,'width':2}]}\nabcd",
        START + "'capability':'LightSource','call':'setLevel','args':[0.125]}"
      })
  void aDamagedRequestIsRefusedOrRead(String payload) {
    Mutations.survivors(
        payload.replace('\'', '"').getBytes(StandardCharsets.UTF_8),
        DeviceException.class,
        bytes ->
            new Assembly()
                .add(Packet.parse(bytes))
                .map(letter -> letter.arguments(letter.methodAmong(METHODS))));
  }

  @Test
  void bitsCountFromTheLowEndAndPaddingIsDropped() {
    List<?> frames =
        (List<?>) arguments(PLAY + "{'count':1,'height':2,'width':2,'bits':1}]}\nq")[1];
    assertArrayEquals(new long[] {1}, ((BitFrame) frames.getFirst()).words());
  }

  @Test
  void aNewerVersionIsRefusedWithTheReason() {
    byte[] refusal = packet("{'v':2,'session':'s'}").refusal("unknown").orElseThrow();
    assertTrue(new String(refusal, StandardCharsets.UTF_8).contains("version 2"));
    assertTrue(Packet.parse(refusal).refusal("unknown").isEmpty());
  }

  @Test
  void everyCallOfTheApiCrossesTheWire() {
    Size size = new Size(1, 1);
    Map<String, Object> samples = new HashMap<>();
    samples.put("int", Integer.MAX_VALUE);
    samples.put("double", 0.1);
    samples.put("boolean", true);
    samples.put("double[]", new SplittableRandom(1).doubles(100_000).toArray());
    samples.put("java.util.List<" + BitFrame.class.getName() + ">", List.of());
    samples.put("java.util.List<" + CameraFrame.class.getName() + ">", List.of());
    Stream.of(
            "port",
            size,
            new Identity("m", "s", false),
            new GreyFrame(size, new byte[1]),
            new Measurement(Measurement.Purpose.REFERENCE, 1, 2, 3))
        .forEach(sample -> samples.put(sample.getClass().getName(), sample));
    Map<String, Method> all = new HashMap<>(METHODS);
    all.putAll(Letter.methodsOf(List.of(OpticalTable.class)));
    for (Method method : all.values()) {
      Object[] sent =
          Stream.of(method.getGenericParameterTypes())
              .map(
                  type ->
                      Objects.requireNonNull(samples.get(type.getTypeName()), type::getTypeName))
              .toArray();
      Letter request = Letter.request(method, sent);
      assertEquals(method, request.methodAmong(all));
      assertSameOnTheWire(
          Letter.request(method, sent), Letter.request(method, request.arguments(method)));
      Object result = samples.get(method.getGenericReturnType().getTypeName());
      Letter reply = Letter.answer(result);
      Object received = Values.decode(reply.result(), method.getGenericReturnType(), reply.body());
      assertSameOnTheWire(Letter.answer(result), Letter.answer(received));
    }
  }

  private static void assertSameOnTheWire(Letter sent, Letter received) {
    byte[] expected = Packet.write(sent.fields(), sent.body(), (int) sent.body().remaining());
    assertArrayEquals(
        expected,
        Packet.write(received.fields(), received.body(), (int) received.body().remaining()));
    assertTrue(sent.fields().toString().length() < 10_000);
  }

  private static Object[] arguments(String payload) {
    Letter letter = new Assembly().add(packet(payload)).orElseThrow();
    return letter.arguments(letter.methodAmong(METHODS));
  }

  private static Packet packet(String payload) {
    return Packet.parse(payload.replace('\'', '"').getBytes(StandardCharsets.UTF_8));
  }
}
