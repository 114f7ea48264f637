package org.lightloop.device.scpi;

import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Locale;
import org.lightloop.api.BadInputException;
import org.lightloop.link.Deadline;
import org.lightloop.link.Link;
import org.lightloop.link.SerialLink;
import org.lightloop.link.TcpLink;
import org.lightloop.link.UsbtmcLink;

/** Where an instrument is. */
sealed interface Address {
  String FORMS = "tcp://HOST:PORT, serial:///dev/ttyUSB0 or usbtmc:///dev/usbtmc0";

  Link connect(LineSettings line);

  record Tcp(String host, int port) implements Address {
    private static final int USUAL_PORT = 5025;

    @Override
    public Link connect(LineSettings line) {
      return new TcpLink(host, port, Deadline.after(line.timeout()));
    }
  }

  record Serial(String port) implements Address {
    @Override
    public Link connect(LineSettings line) {
      return new SerialLink(port, line.baud(), line.rtsCts());
    }
  }

  record Usbtmc(Path node) implements Address {
    @Override
    public Link connect(LineSettings line) {
      return new UsbtmcLink(node);
    }
  }

  static Address parse(String text) {
    String[] parts = text.split("://", 2);
    try {
      if (parts.length == 2
          && !parts[1].isEmpty()
          && text.chars().noneMatch(Character::isISOControl)) {
        switch (parts[0].toLowerCase(Locale.ROOT)) {
          case "serial" -> {
            return new Serial(parts[1]);
          }
          case "usbtmc" -> {
            return new Usbtmc(Path.of(parts[1]));
          }
          case "tcp" -> {
            URI uri = new URI(text);
            int port = uri.getPort() < 0 ? Tcp.USUAL_PORT : uri.getPort();
            if (uri.getHost() != null
                && uri.getPath().length() <= 1
                && port > 0
                && port <= 0xffff) {
              return new Tcp(uri.getHost(), port);
            }
          }
          default -> {}
        }
      }
    } catch (URISyntaxException | InvalidPathException e) {
      throw new BadInputException(refusal(text), e);
    }
    throw new BadInputException(refusal(text));
  }

  private static String refusal(String text) {
    return "'address' must be like " + FORMS + ", not '" + text + "'";
  }
}
