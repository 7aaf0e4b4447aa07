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
  private static final int MAX_FIELDS = 12;
  private static final int MAX_DESCRIPTION = 90;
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
    String text =
        plan instanceof LeafExecNode
            ? Scala.list(plan.output()).stream().map(Attribute::name).toList().toString()
            : line(plan).replaceFirst("^[!']*(" + Pattern.quote(plan.nodeName()) + ")?", "");
    // Shortening comes last, or it could cut a secret so that the pattern misses it.
    return StringUtils.abbreviate(IDS.matcher(clean(text)).replaceAll("").strip(), MAX_DESCRIPTION);
  }

  /** Spark redacts options as it prints them, by the settings of the thread that asks. */
  private String line(SparkPlan plan) {
    return SQLConf.withExistingConf(conf, () -> plan.simpleString(MAX_FIELDS));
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

  private String clean(String text) {
    return CONTROL.matcher(Utils.redact(redaction, text)).replaceAll(" ");
  }
}
