import com.fasterxml.jackson.databind.ObjectMapper;
import org.lightloop.mqtt.client.ControllerClient;

/** Takes a command and its fields from each line, and prints what the Java client returns. */
void main(String[] arguments) throws IOException {
  ObjectMapper json = new ObjectMapper();
  try (ControllerClient client = ControllerClient.connect(Path.of(arguments[0])).orElseThrow()) {
    for (String line; (line = IO.readln()) != null; ) {
      String[] words = line.split(" ", 2);
      Map<String, ?> fields = json.readerForMapOf(Object.class).readValue(words[1]);
      IO.println(json.writeValueAsString(client.call(words[0], fields)));
    }
  }
}
