package dev.halley.report;

import dev.halley.exec.PlanTags.Dispatched;
import dev.halley.exec.Scala;
import dev.halley.serde.Reason;
import java.util.Collection;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.execution.LeafExecNode;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.exchange.BroadcastExchangeLike;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.util.Utils;
import org.jspecify.annotations.Nullable;
import scala.Option;
import scala.util.matching.Regex;

/** The text that a report takes from a plan. It hides whatever Spark would. */
final class Wording {
  private static final int MAX_ERROR = 2000;
  private static final Pattern IDS =
      Pattern.compile("(?<=[\\w)])#\\d+L?|, (ENSURE_REQUIREMENTS, )?\\[plan_id=\\d+]");
  private static final Pattern CONTROL = Pattern.compile("\\p{Cntrl}");

  private final SQLConf conf;
  private final Option<Regex> redaction;

  Wording(SQLConf conf) {
    this.conf = conf;
    redaction = conf.stringRedactionPattern();
  }

  String name(SparkPlan plan) {
    return clean(plan.nodeName().strip());
  }

  String description(SparkPlan plan) {
    if (plan instanceof BroadcastExchangeLike) {
      return "";
    }
    // A scan would print its files and filters, and a local table its rows.
    return arguments(
        plan.nodeName(),
        plan instanceof LeafExecNode
            ? Scala.list(plan.output()).stream().map(Attribute::name).toList().toString()
            : line(plan));
  }

  /** What follows the name in a plan's line, without the ids of columns. */
  String arguments(String name, String line) {
    String text = line.replaceFirst("^[!']*(" + Pattern.quote(name) + ")?", "");
    return IDS.matcher(clean(text)).replaceAll("").strip();
  }

  /** An error's message, without its stack trace or the excerpt of the query. */
  String error(String message) {
    // Shortening comes last, or it could cut a secret so that the pattern misses it.
    String first = Utils.redact(redaction, message).lines().findFirst().orElse("");
    return StringUtils.abbreviate(CONTROL.matcher(first).replaceAll(" "), MAX_ERROR);
  }

  /** Spark redacts options as it prints them, by the settings of the thread that asks. */
  private String line(SparkPlan plan) {
    return SQLConf.withExistingConf(conf, () -> plan.simpleString(conf.maxToStringFields()));
  }

  List<Reason> reasons(Collection<Reason> reasons) {
    return reasons.stream()
        .map(
            r ->
                new Reason(
                    r.code(),
                    clean(r.subject()),
                    cleanIfPresent(r.argument()),
                    cleanIfPresent(r.type()),
                    clean(r.detail()),
                    r.remedy()))
        .toList();
  }

  List<Dispatched> dispatched(List<Dispatched> expressions) {
    return expressions.stream()
        .map(each -> new Dispatched(clean(each.function()), reasons(each.reasons())))
        .toList();
  }

  private @Nullable String cleanIfPresent(@Nullable String text) {
    return text == null ? null : clean(text);
  }

  String clean(String text) {
    return CONTROL.matcher(Utils.redact(redaction, text)).replaceAll(" ");
  }
}
