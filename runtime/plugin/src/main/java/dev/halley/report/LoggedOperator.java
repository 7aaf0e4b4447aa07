package dev.halley.report;

import dev.halley.planner.Payoff;
import dev.halley.planner.Registry;
import dev.halley.planner.SparkOperators;
import dev.halley.serde.Reason;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.spark.sql.catalyst.analysis.FunctionRegistry;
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
          named("Execute .*", "DataWritingCommandExec"),
          named(".*ScriptTransformation", "BaseScriptTransformationExec"),
          named(
              "AppendData|Overwrite\\w+|ReplaceData|WriteDelta|WriteToDataSourceV2",
              "V2TableWriteExec"));

  /**
   * Where the route depends on the format, how Spark prints those that are native. The registry
   * cannot say, since it lacks a table format's serdes wherever that format's jar is absent.
   */
  private static final Map<String, Pattern> NATIVE_FORMATS =
      Map.of(
          "FileSourceScanExec", Pattern.compile("^FileScan (parquet|csv|json) "),
          "BatchScanExec", Pattern.compile(" ParquetScan |, groupedBy="),
          "WriteFilesExec", Pattern.compile(", Parquet, "),
          "V2TableWriteExec", Pattern.compile("IcebergWrite\\(.*format=PARQUET"));

  /** The classes of an operator's fields, where its line gives them away. */
  private static final Pattern FIELD = Pattern.compile("\\b\\w+(Scan|Relation|SerDe)\\b");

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
    Pattern format = NATIVE_FORMATS.get(className);
    if (format != null && format.matcher(line).find()) {
      return new LoggedOperator(List.of(), false, className.contains("Write"));
    }
    return Registry.get().operators().stream()
        .filter(serde -> serde.key().specificity() == 0 && Registry.isNative(serde))
        .map(serde -> serde.key().nodeClass())
        .filter(name -> name.endsWith("." + className))
        .findFirst()
        .map(
            name ->
                new LoggedOperator(
                    className.matches(".*AggregateExec|WindowExec")
                        ? missingAggregates(line)
                        : List.of(),
                    Payoff.isLight(Utils.classForName(name, false, false)),
                    false))
        .orElseGet(() -> new LoggedOperator(List.of(whyNot(plan, line)), false, false));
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

  private static Reason whyNot(SparkPlanInfo plan, String line) {
    Set<String> names = new HashSet<>(Set.of(className(plan)));
    FIELD.matcher(line).results().forEach(field -> names.add(field.group()));
    String format = plan.metadata().getOrElse("Format", () -> "");
    names.add(StringUtils.capitalize(format.toLowerCase(Locale.ROOT)) + "FileFormat");
    if (line.startsWith("Execute InsertIntoHadoopFsRelationCommand")) {
      names.add("V1WriteCommand");
    } else if (line.startsWith("Execute InsertIntoHive")) {
      names.add("HiveFileFormat");
    }
    return SparkOperators.reasonFor(names)
        .orElseGet(
            () ->
                reason(
                    Reason.Code.NO_SERDE, plan.nodeName(), "Halley does not know this operator"));
  }

  private static List<Reason> missingAggregates(String line) {
    return CALL.matcher(line)
        .results()
        .map(call -> call.group(1))
        .distinct()
        .flatMap(LoggedOperator::whyMissing)
        .toList();
  }

  private static Stream<Reason> whyMissing(String function) {
    var known = FunctionRegistry.expressions().get(function);
    if (known.isEmpty() || !known.get()._1().getGroup().equals("agg_funcs")) {
      return Stream.empty();
    }
    String className =
        known.get()._1().getClassName().replaceFirst("(Expression)?Builder\\$?$", "");
    return Registry.get().functions().stream()
        .filter(serde -> serde.key().nodeClass().equals(className) && !Registry.isNative(serde))
        .flatMap(serde -> serde.declarations().restrictions().stream())
        .map(restriction -> reason(Reason.Code.CONDITION, function, restriction.reason()));
  }

  static Reason reason(Reason.Code code, String subject, String detail) {
    return new Reason(code, subject, null, null, detail, null);
  }
}
