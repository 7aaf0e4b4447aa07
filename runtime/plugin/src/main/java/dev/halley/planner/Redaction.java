package dev.halley.planner;

import java.io.Serializable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.internal.config.ConfigEntry;
import org.apache.spark.internal.config.package$;
import org.apache.spark.sql.catalyst.trees.TreeNodeTag;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.internal.SQLConf;
import scala.Option;

/**
 * The patterns by which Spark hides secrets in a plan's text. A report is made on another thread,
 * after its query has ended, when the session may have dropped them. So a plan keeps its own.
 */
public record Redaction(Map<String, String> patterns) implements Serializable {
  private static final TreeNodeTag<Redaction> TAG = new TreeNodeTag<>("halley.redaction");

  private static final List<ConfigEntry<?>> SETTINGS =
      List.of(
          package$.MODULE$.SECRET_REDACTION_PATTERN(),
          package$.MODULE$.STRING_REDACTION_PATTERN(),
          SQLConf.SQL_OPTIONS_REDACTION_PATTERN(),
          SQLConf.SQL_STRING_REDACTION_PATTERN());

  static void remember(SparkPlan plan, SQLConf conf) {
    plan.setTagValue(TAG, of(conf));
  }

  /** The session's settings, redacting both what they do now and what they did for this plan. */
  public static SQLConf settingsFor(SparkPlan plan) {
    SQLConf conf = plan.conf();
    Option<SparkPlan> tagged = plan.find(node -> node.getTagValue(TAG).isDefined());
    if (tagged.isEmpty()) {
      return conf;
    }
    SQLConf both = new SQLConf();
    Map<String, String> now = of(conf).patterns();
    both.settings().putAll(now);
    tagged
        .get()
        .getTagValue(TAG)
        .get()
        .patterns()
        .forEach(
            (key, then) ->
                both.settings()
                    .merge(
                        key,
                        then,
                        (one, other) ->
                            one.equals(other) ? one : "(?:" + one + ")|(?:" + other + ")"));
    return both;
  }

  /** Each setting's pattern, whether it is set, a default, or taken from another setting. */
  private static Redaction of(SQLConf conf) {
    Map<String, String> patterns = new HashMap<>();
    for (ConfigEntry<?> setting : SETTINGS) {
      Object pattern = setting.readFrom(conf.reader());
      Object value =
          pattern instanceof Option<?> optional ? optional.getOrElse(() -> null) : pattern;
      if (value != null) {
        patterns.put(setting.key(), value.toString());
      }
    }
    return new Redaction(patterns);
  }
}
