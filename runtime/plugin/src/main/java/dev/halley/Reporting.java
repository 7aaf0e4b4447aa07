package dev.halley;

import dev.halley.planner.Availability;
import dev.halley.report.HalleyExplain;
import dev.halley.report.ReportListener;
import dev.halley.report.SettingsCheck;
import dev.halley.serde.Setting;
import dev.halley.serde.Settings;
import dev.halley.ui.HalleyTab;
import java.util.Collections;
import java.util.Optional;
import java.util.Set;
import java.util.WeakHashMap;
import org.apache.spark.SparkContext;
import org.apache.spark.internal.Logging$;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.SparkSessionExtensions;
import org.apache.spark.sql.execution.command.ResetCommand;
import org.apache.spark.sql.execution.command.SetCommand;
import org.apache.spark.sql.internal.SQLConf;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import scala.runtime.BoxedUnit;

/** Where the plugin and the extension attach the diagnostics. */
public final class Reporting {
  private static final Logger LOG = LoggerFactory.getLogger(Reporting.class);
  private static final Set<SparkContext> INSTALLED = Collections.newSetFromMap(new WeakHashMap<>());

  private Reporting() {}

  /**
   * Logs whether Halley is on, and adds the listener and the UI tab. A second call does nothing.
   */
  public static synchronized void install(SparkContext context) {
    if (!INSTALLED.add(context)) {
      return;
    }
    announce(context);
    boolean hasUi = context.ui().isDefined();
    ReportListener listener =
        new ReportListener(context, hasUi ? HalleyTab.retained(context.conf()) : 0);
    context.listenerBus().addToEventLogQueue(listener);
    if (hasUi) {
      HalleyTab.attachTo(context.ui().get(), listener::application);
    }
  }

  /** Adds the report to EXPLAIN and checks the settings, in each session that has the extension. */
  public static void extend(SparkSessionExtensions extensions) {
    SettingsCheck.declareToSpark();
    SettingsCheck settings = new SettingsCheck();
    extensions.injectCheckRule(
        session -> {
          install(session.sparkContext());
          addExplainProvider(session);
          return plan -> {
            // These are how a user corrects a setting.
            if (!(plan instanceof SetCommand || plan instanceof ResetCommand)) {
              settings.check(session.sessionState().conf());
            }
            return BoxedUnit.UNIT;
          };
        });
  }

  private static void announce(SparkContext context) {
    if (!flag(context, Settings.ENABLED)) {
      LOG.info("Halley is off, because {} is false", Settings.ENABLED.key());
      return;
    }
    Optional<String> problem = Availability.problem();
    if (problem.isPresent()) {
      LOG.warn("Halley is off, and every query runs on Spark: {}", problem.get());
    } else if (flag(context, Settings.EXPLAIN_ONLY)) {
      say(
          "Halley only reports what it would do, because "
              + Settings.EXPLAIN_ONLY.key()
              + " is true");
    } else {
      say("Halley is on");
    }
  }

  /** In a shell, and in any program that Python starts, Spark shows nothing less than a warning. */
  private static void say(String line) {
    if (Logging$.MODULE$.sparkShellThresholdLevel() == null) {
      LOG.info(line);
    } else {
      LOG.warn(line);
    }
  }

  private static boolean flag(SparkContext context, Setting<Boolean> setting) {
    return setting.parse(context.conf().get(setting.key(), setting.defaultValue()));
  }

  private static void addExplainProvider(SparkSession session) {
    String key = SQLConf.EXTENDED_EXPLAIN_PROVIDERS().key();
    String providers = session.conf().get(key, "");
    String halley = HalleyExplain.class.getName();
    if (!providers.contains(halley)) {
      session.conf().set(key, providers.isBlank() ? halley : providers + "," + halley);
    }
  }
}
