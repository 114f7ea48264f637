package org.lightloop.bench.wire;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.lang.reflect.Method;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.lightloop.api.device.BitFrame;
import org.lightloop.api.device.DeviceException;
import org.lightloop.bench.definition.Capabilities;

class DecodingTest {
  private static final String START = "{'v':1,'type':'request','session':'s','id':1,'attempt':0,";
  private static final String PLAY =
      START + "'call':'play','args':[{'purpose':'run','id':1,'attempt':0,'clock':0},";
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
        START + "'call':'getClass','args':[]}",
        START + "'call':'identity','args':[]}",
        START + "'call':'setLevel','args':[]}",
        START + "'call':'setLevel','args':[null]}",
        START + "'call':'setLevel','args':['0,5']}",
        START + "'call':'setVoltages','args':[{'a':1}]}",
        START + "'call':'show','args':[{'height':65536,'width':65536}]}\n",
        START + "'call':'show','args':[{'height':2,'width':2}]}\nabc",
        PLAY + "{'count':1000000,'height':16384,'width':16384,'bits':1}]}\nab",
        PLAY + "{'count':-1,'height':2,'width':2,'bits':1}]}\n",
        PLAY + "{'count':1,'height':2,'width':2,'bits':1}]}\nab",
        PLAY + "{'count':1,'height':2,'width':2,'bits':8}]}\na"
      })
  void aMalformedRequestIsRefused(String payload) {
    assertThrows(DeviceException.class, () -> arguments(payload));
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
  void capabilitiesThatShareACallsNameShareItsSignature() {
    for (Class<?> capability : Capabilities.OF_DEVICES) {
      for (Method method : capability.getMethods()) {
        Method chosen = METHODS.get(method.getName());
        assertArrayEquals(chosen.getGenericParameterTypes(), method.getGenericParameterTypes());
        assertEquals(chosen.getGenericReturnType(), method.getGenericReturnType());
      }
    }
  }

  private static Object[] arguments(String payload) {
    Letter letter = new Assembly().add(packet(payload)).orElseThrow();
    return letter.arguments(letter.methodAmong(METHODS));
  }

  private static Packet packet(String payload) {
    return Packet.parse(payload.replace('\'', '"').getBytes(StandardCharsets.UTF_8));
  }
}
