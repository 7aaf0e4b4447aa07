package dev.halley.exec;

import org.apache.spark.sql.execution.SparkPlan;

/** How EXPLAIN shows a Halley node: as Spark shows its operator, under a name of Halley's. */
final class NodeText {
  private static final String PREFIX = "Halley";

  private NodeText() {}

  static String name(SparkPlan spark) {
    return PREFIX + spark.nodeName();
  }

  static String line(SparkPlan spark, int maxFields) {
    return PREFIX + spark.simpleString(maxFields);
  }

  /** The block in the formatted plan, whose first line holds the node's own id. */
  static String details(SparkPlan halley, SparkPlan spark) {
    String body = spark.verboseStringWithOperatorId().stripLeading();
    return "\n" + halley.formattedNodeName() + body.substring(Math.max(0, body.indexOf('\n')));
  }
}
