package dev.halley.cli;

import dev.halley.exec.Scala;
import dev.halley.planner.Registry;
import dev.halley.serde.FunctionSerde;
import dev.halley.testkit.fuzz.ExampleQueries;
import dev.halley.testkit.probe.FunctionNodes;
import java.util.Comparator;
import java.util.List;
import org.apache.commons.text.similarity.LevenshteinDistance;
import org.apache.spark.sql.catalyst.analysis.FunctionRegistry;
import org.apache.spark.sql.classic.SparkSession;

/** Finds the serdes of the nodes that stand for a SQL function in a physical plan. */
final class BuiltinFunctions {
  boolean exists(String name) {
    return FunctionRegistry.expressions().contains(name);
  }

  String nearest(String name) {
    return Scala.list(FunctionRegistry.expressions().keys().toSeq()).stream()
        .sorted()
        .min(
            Comparator.comparingInt(
                each -> LevenshteinDistance.getDefaultInstance().apply(name, each)))
        .orElseThrow();
  }

  /** A builder picks the nodes by its arguments, which the function's examples supply. */
  List<FunctionSerde<?>> serdesOf(String name) {
    SparkSession spark = new SparkOptions().start().newSession();
    spark.conf().set("spark.sql.timeType.enabled", true);
    spark.conf().set("spark.sql.geospatial.enabled", true);
    SparkSession.setActiveSession(spark);
    return ExampleQueries.all().stream()
        .filter(example -> example.getKey().equals(name))
        .flatMap(example -> FunctionNodes.of(spark, name, example.getValue()).stream())
        .flatMap(List::stream)
        .<FunctionSerde<?>>flatMap(node -> Registry.get().function(node).stream())
        .distinct()
        .toList();
  }
}
