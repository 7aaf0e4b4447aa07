package dev.halley.testkit;

import org.apache.logging.log4j.Level;
import org.apache.logging.log4j.core.config.Configurator;
import org.apache.logging.log4j.core.config.builder.api.ConfigurationBuilderFactory;

/** Replaces Spark's default logging, which would bury a test's or a command's own output. */
final class QuietLog {
  private QuietLog() {}

  /** Sends Halley's warnings, and everything at {@code level} or above, to standard error. */
  static void install(Level level) {
    var config = ConfigurationBuilderFactory.newConfigurationBuilder();
    config.add(
        config
            .newAppender("stderr", "Console")
            .addAttribute("target", "SYSTEM_ERR")
            .add(config.newLayout("PatternLayout").addAttribute("pattern", "%p %c{1}: %m%n%ex")));
    config.add(
        config.newLogger("dev.halley", level.isLessSpecificThan(Level.WARN) ? level : Level.WARN));
    config.add(config.newRootLogger(level).add(config.newAppenderRef("stderr")));
    Configurator.reconfigure(config.build());
  }
}
