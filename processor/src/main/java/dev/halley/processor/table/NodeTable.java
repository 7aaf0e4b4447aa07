package dev.halley.processor.table;

import java.util.List;
import java.util.Map;
import java.util.Set;

/** What the compiler must be told about Spark's nodes. One table serves every serde. */
public final class NodeTable {
  private NodeTable() {}

  /** Methods that read a field of another name. {@code #0} is the first child. */
  private static final Map<String, List<String>> ACCESSORS =
      Map.ofEntries(
          entry("zoneId", "timeZoneId"),
          entry("zoneIdForType", "timeZoneId"),
          entry("evalMode", "evalContext"),
          entry("failOnError", "evalContext", "evalMode"),
          entry("ansiEnabled", "evalMode"),
          entry("offset", "inputOffset"),
          entry("hllppHelper", "relativeSD"),
          entry("set", "hset"),
          entry("valExprs", "children"),
          entry("arguments", "argument"),
          entry("functions", "function"),
          entry("numElements", "range"),
          entry("child", "#0"),
          entry("left", "#0"),
          entry("right", "#1"),
          entry("first", "#0"),
          entry("second", "#1"),
          entry("third", "#2"),
          entry("fourth", "#3"),
          entry("fifth", "#4"));

  /**
   * Fields that no serde need read, by the simple name of a class or trait that has them. They
   * label the node, decide only its type, or guide Spark's planner, which goes on seeing them.
   */
  private static final Map<String, List<String>> BOOKKEEPING =
      Map.ofEntries(
          entry("Expression", "dataType", "nullable", "context", "queryContext"),
          entry(
              "NamedExpression",
              "name",
              "exprId",
              "qualifier",
              "explicitMetadata",
              "nonInheritableMetadataKeys"),
          entry("ImperativeAggregate", "mutableAggBufferOffset", "inputAggBufferOffset"),
          entry("CreateArray", "useStringTypeWhenEmpty"),
          entry("CreateMap", "useStringTypeWhenEmpty"),
          entry("GetStructField", "name"),
          entry("GetArrayStructFields", "field", "numFields", "containsNull"),
          entry("MakeDecimal", "precision", "scale"),
          entry("ArraysZip", "names"),
          entry("ExpressionWithRandomSeed", "hideSeed"),
          entry(
              "InvokeLike",
              "inputTypes",
              "methodInputTypes",
              "returnNullable",
              "isDeterministic",
              "scalarFunction"),
          entry("ScalaUDF", "inputEncoders", "outputEncoder", "udfName", "udfDeterministic"),
          entry("SparkPlan", "output"),
          entry("GenerateExec", "generatorOutput"),
          entry("ExpandExec", "useSingleTask"),
          entry("SortExec", "global", "testSpillFrequency"),
          entry("BaseAggregateExec", "numShufflePartitions", "initialInputBufferOffset"),
          entry("WindowGroupLimitExec", "mode"),
          entry("BaseJoinExec", "isSkewJoin"),
          entry("ShuffleExchangeExec", "shuffleOrigin", "advisoryPartitionSize"),
          entry("FileSourceScanExec", "tableIdentifier"));

  /** Fields that a serde's {@code target} and {@code method} settle. */
  private static final Set<String> WRAPPED =
      Set.of("staticObject", "functionName", "propagateNull", "function");

  /** The fields that a method of this name reads, besides its namesake. */
  public static List<String> readBy(String accessor) {
    return ACCESSORS.getOrDefault(accessor, List.of());
  }

  public static List<String> bookkeepingOf(String simpleName) {
    return BOOKKEEPING.getOrDefault(simpleName, List.of());
  }

  public static boolean isSettledByTarget(String field) {
    return WRAPPED.contains(field);
  }

  private static Map.Entry<String, List<String>> entry(String key, String... fields) {
    return Map.entry(key, List.of(fields));
  }
}
