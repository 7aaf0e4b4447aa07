package dev.halley.testkit;

import org.apache.logging.log4j.Level;
import org.apache.logging.log4j.core.config.Configurator;
import org.apache.logging.log4j.core.config.builder.api.ConfigurationBuilderFactory;

/** Replaces Spark's default logging, which would bury a test's or a command's own output. */
public final class QuietLog {
  private static boolean installed;

  private QuietLog() {}

  /**
   * Logs only Halley's warnings, to standard error, unless the property halley.log names a level.
   */
  public static synchronized void install() {
    if (installed) {
      return;
    }
    installed = true;
    Level level = Level.toLevel(System.getProperty("halley.log"), Level.OFF);
    var config = ConfigurationBuilderFactory.newConfigurationBuilder();
    config.add(
        config
            .newAppender("stderr", "Console")
            .addAttribute("target", "SYSTEM_ERR")
            .add(config.newLayout("PatternLayout").addAttribute("pattern", "%p %c{1}: %m%n%ex")));
    config.add(
        config.newLogger("dev.halley", level.isLessSpecificThan(Level.WARN) ? level : Level.WARN));
    // Spark takes a root logger at ERROR with just one appender for unconfigured, and replaces it.
    config.add(config.newAppender("none", "Null"));
    config.add(
        config
            .newRootLogger(level)
            .add(config.newAppenderRef("stderr"))
            .add(config.newAppenderRef("none")));
    Configurator.reconfigure(config.build());
  }
}
