package org.lightloop.launcher.host;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.encoder.PatternLayoutEncoder;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.AppenderBase;
import ch.qos.logback.core.rolling.RollingFileAppender;
import ch.qos.logback.core.rolling.RollingPolicyBase;
import ch.qos.logback.core.rolling.RolloverFailure;
import ch.qos.logback.core.rolling.SizeBasedTriggeringPolicy;
import ch.qos.logback.core.util.FileSize;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The rolling log of a host. It also takes whatever bundles and libraries print. */
public final class HostLog {
  private static final int OLD_FILES = 5;
  private static final String FILE_SIZE = "10MB";
  private static final String OURS = "org.lightloop";

  private HostLog() {}

  public static Path file(Path home) {
    return home.resolve("logs").resolve("lightloop.log");
  }

  /** Also passes on each of Lightloop's own messages, without its stack trace. */
  public static void echo(Consumer<String> listener) {
    AppenderBase<ILoggingEvent> appender =
        new AppenderBase<>() {
          @Override
          protected void append(ILoggingEvent event) {
            listener.accept(event.getFormattedMessage());
          }
        };
    appender.start();
    context().getLogger(OURS).addAppender(appender);
  }

  static void open(Path home) {
    LoggerContext logs = context();
    logs.getLogger(Logger.ROOT_LOGGER_NAME).addAppender(rolling(logs, file(home)));
    logs.getLogger(OURS).setLevel(Level.INFO);
    // It warns that its own default server is off, which is as it should be.
    logs.getLogger("org.apache.felix.http").setLevel(Level.ERROR);
    PrintStream printed = new PrintStream(new PrintedLines(), true, StandardCharsets.UTF_8);
    System.setOut(printed);
    System.setErr(printed);
  }

  private static LoggerContext context() {
    return (LoggerContext) LoggerFactory.getILoggerFactory();
  }

  private static RollingFileAppender<ILoggingEvent> rolling(LoggerContext logs, Path file) {
    PatternLayoutEncoder encoder = new PatternLayoutEncoder();
    encoder.setContext(logs);
    encoder.setCharset(StandardCharsets.UTF_8);
    encoder.setPattern("%d{yyyy-MM-dd HH:mm:ss.SSS} %-5level [%thread] %logger{0}: %msg%n");
    encoder.start();

    RollingFileAppender<ILoggingEvent> appender = new RollingFileAppender<>();
    appender.setContext(logs);
    appender.setFile(file.toString());
    appender.setEncoder(encoder);

    NumberedFiles window = new NumberedFiles(file);
    window.start();

    SizeBasedTriggeringPolicy<ILoggingEvent> size = new SizeBasedTriggeringPolicy<>();
    size.setContext(logs);
    size.setMaxFileSize(FileSize.valueOf(FILE_SIZE));
    size.start();

    appender.setRollingPolicy(window);
    appender.setTriggeringPolicy(size);
    appender.start();
    return appender;
  }

  /** Logback's own policies read the path as a pattern, and a percent sign in it breaks them. */
  private static final class NumberedFiles extends RollingPolicyBase {
    private final Path file;

    NumberedFiles(Path file) {
      this.file = file;
    }

    @Override
    public void rollover() {
      try {
        for (int age = OLD_FILES; age > 0; age--) {
          if (Files.exists(aged(age - 1))) {
            Files.move(aged(age - 1), aged(age), StandardCopyOption.REPLACE_EXISTING);
          }
        }
      } catch (IOException e) {
        throw new RolloverFailure("cannot roll " + file, e);
      }
    }

    @Override
    public String getActiveFileName() {
      return file.toString();
    }

    private Path aged(int age) {
      return age == 0 ? file : Path.of(file + "." + age);
    }
  }

  private static final class PrintedLines extends ByteArrayOutputStream {
    private static final Logger LOG = LoggerFactory.getLogger("printed");

    @Override
    public void flush() {
      String text;
      synchronized (this) {
        text = toString(StandardCharsets.UTF_8);
        reset();
      }
      if (!text.isBlank()) {
        LOG.warn(text.stripTrailing());
      }
    }
  }
}
