package dev.halley.report;

import dev.halley.planner.Payoff;
import dev.halley.planner.Registry;
import dev.halley.serde.NodeSerde;
import dev.halley.serde.PlanSerde;
import dev.halley.serde.Reason;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.apache.spark.sql.catalyst.analysis.FunctionRegistry;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateFunction;
import org.apache.spark.sql.execution.SparkPlanInfo;
import org.apache.spark.util.Utils;

/**
 * What the registry says of an operator that is known only by its line in an event log.
 *
 * @param obstacles what keeps it on Spark, whatever its neighbours do
 * @param isLight whether it does too little to pay for converting its input
 */
record LoggedOperator(List<Reason> obstacles, boolean isLight, boolean readsRows) {
  /** The classes whose nodes go by another name than their own. The first match holds. */
  private static final List<Map.Entry<Pattern, String>> CLASSES =
      List.of(
          named("Exchange", "ShuffleExchangeExec"),
          named("Scan In-memory table.*", "InMemoryTableScanExec"),
          named("Scan ExistingRDD.*", "RDDScanExec"),
          named("Scan OneRowRelation", "OneRowRelationExec"),
          named("Scan hive .*", "HiveTableScanExec"),
          named("Scan", "ExternalRDDScanExec"),
          named("Scan .*", "RowDataSourceScanExec"),
          named("BatchScan.*", "BatchScanExec"),
          named("Execute .*", "DataWritingCommandExec"));

  /** Where the route depends on the format, how Spark prints the native ones. */
  private static final Pattern NATIVE_FORMAT =
      Pattern.compile(
          "^FileScan (parquet|csv|json) |^Execute .*, Parquet, | ParquetScan |IcebergScan\\(|, groupedBy=|Iceberg\\w*Write\\(.*format=PARQUET");

  private static final Pattern CALL = Pattern.compile("\\b(?:partial_|merge_)?(\\w+)\\(");

  private static Map.Entry<Pattern, String> named(String name, String className) {
    return Map.entry(Pattern.compile(name), className);
  }

  /**
   * Looks an operator up.
   *
   * @param line its line, or that of the command which it writes for
   */
  static LoggedOperator of(SparkPlanInfo plan, String line) {
    String className = className(plan);
    List<PlanSerde<?>> serdes =
        Registry.get().operators().stream()
            .filter(serde -> serde.key().nodeClass().endsWith("." + className))
            .toList();
    Optional<PlanSerde<?>> serde =
        serdes.stream()
            .filter(LoggedOperator::isNative)
            .filter(each -> each.key().specificity() == 0 || NATIVE_FORMAT.matcher(line).find())
            .findFirst();
    if (serde.isEmpty()) {
      return new LoggedOperator(List.of(whyNot(className, serdes)), false, false);
    }
    return new LoggedOperator(
        className.matches(".*AggregateExec|WindowExec") ? missingAggregates(line) : List.of(),
        Payoff.isLight(load(serde.get().key().nodeClass())),
        serde.get().readsRows());
  }

  static String className(SparkPlanInfo plan) {
    if (plan.simpleString().startsWith("FileScan ")) {
      return "FileSourceScanExec";
    }
    // Adaptive execution may add to a join's name, in brackets.
    String name = plan.nodeName().strip();
    return CLASSES.stream()
        .filter(each -> each.getKey().matcher(name).matches())
        .map(Map.Entry::getValue)
        .findFirst()
        .orElseGet(() -> name.replaceFirst("\\W.*", "") + "Exec");
  }

  private static Reason whyNot(String className, Collection<PlanSerde<?>> serdes) {
    return new Reason(Reason.Code.NO_SERDE, className, null, null, "TODO" + serdes.size(), null);
  }

  private static List<Reason> missingAggregates(String line) {
    return CALL.matcher(line)
        .results()
        .map((MatchResult call) -> call.group(1))
        .distinct()
        .filter(LoggedOperator::isMissingAggregate)
        .map(
            name ->
                new Reason(
                    Reason.Code.NO_SERDE,
                    name,
                    null,
                    null,
                    "Halley does not compute this aggregate",
                    null))
        .toList();
  }

  private static boolean isMissingAggregate(String name) {
    var function = FunctionRegistry.expressions().get(name);
    if (function.isEmpty()) {
      return false;
    }
    String className = function.get()._1().getClassName();
    return AggregateFunction.class.isAssignableFrom(load(className))
        && Registry.get().functions().stream()
            .noneMatch(serde -> serde.key().nodeClass().equals(className) && isNative(serde));
  }

  private static boolean isNative(NodeSerde<?, ?> serde) {
    return !serde.declarations().overloads().isEmpty();
  }

  private static Class<?> load(String className) {
    return Utils.classForName(className, false, false);
  }
}
