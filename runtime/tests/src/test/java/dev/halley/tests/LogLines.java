package dev.halley.tests;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.logging.log4j.Level;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.core.LogEvent;
import org.apache.logging.log4j.core.Logger;
import org.apache.logging.log4j.core.appender.AbstractAppender;
import org.apache.logging.log4j.core.config.Configurator;
import org.apache.logging.log4j.core.config.Property;

/** Collects what Halley logs while it is open, instead of printing it. */
final class LogLines extends AbstractAppender implements AutoCloseable {
  private final Logger logger = (Logger) LogManager.getLogger("dev.halley");
  private final Level before = logger.getLevel();
  private final List<String> lines = new CopyOnWriteArrayList<>();

  LogLines() {
    super("lines", null, null, false, Property.EMPTY_ARRAY);
    start();
    logger.addAppender(this);
    logger.setAdditive(false);
    Configurator.setLevel(logger.getName(), Level.INFO);
  }

  List<String> lines() {
    return lines;
  }

  @Override
  public void append(LogEvent event) {
    lines.add(event.getMessage().getFormattedMessage());
  }

  @Override
  public void close() {
    Configurator.setLevel(logger.getName(), before);
    logger.setAdditive(true);
    logger.removeAppender(this);
  }
}
