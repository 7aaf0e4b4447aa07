package dev.halley.cli;

import dev.halley.exec.Scala;
import dev.halley.serde.Reason;
import dev.halley.serde.SerdeKey;
import dev.halley.serde.Wrapped;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.text.similarity.LevenshteinDistance;
import org.apache.spark.sql.catalyst.analysis.FunctionRegistry;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.ExpressionInfo;
import org.apache.spark.sql.catalyst.expressions.RuntimeReplaceable;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.classic.SparkSession;

/** Finds the Catalyst nodes that stand for a SQL function in a physical plan. */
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

  List<SerdeKey> nodesOf(String name) {
    ExpressionInfo info = FunctionRegistry.expressions().apply(name)._1();
    List<SerdeKey> registered = List.of(new SerdeKey(info.getClassName(), "", ""));
    if (isPlannedAsItself(info.getClassName())) {
      return registered;
    }
    // A builder picks the node by its arguments, and a replacement needs them too. The function's
    // documented examples supply some.
    SparkSession spark = new SparkOptions().start();
    List<SerdeKey> found =
        info.getExamples()
            .lines()
            .map(String::strip)
            .filter(line -> line.startsWith("> SELECT") && line.endsWith(";"))
            .flatMap(line -> expressions(spark, line.substring(1)))
            .filter(
                call ->
                    Reason.nameOf(call).equals(name)
                        || call.getClass().getName().equals(info.getClassName()))
            .map(call -> keyOf(replaced(call)))
            .distinct()
            .toList();
    return found.isEmpty() ? registered : found;
  }

  private static boolean isPlannedAsItself(String className) {
    try {
      Class<?> registered = Class.forName(className);
      return Expression.class.isAssignableFrom(registered)
          && !RuntimeReplaceable.class.isAssignableFrom(registered);
    } catch (ClassNotFoundException builderObject) {
      return false;
    }
  }

  private static Expression replaced(Expression call) {
    return call instanceof RuntimeReplaceable replaceable
        ? replaced(replaceable.replacement())
        : call;
  }

  private static Stream<Expression> expressions(SparkSession spark, String query) {
    try {
      return expressions(spark.sql(query).queryExecution().analyzed());
    } catch (Exception needsASetting) {
      return Stream.empty();
    }
  }

  private static Stream<Expression> expressions(LogicalPlan plan) {
    return Stream.concat(
        Scala.list(plan.expressions()).stream().flatMap(BuiltinFunctions::withDescendants),
        Scala.list(plan.children()).stream().flatMap(BuiltinFunctions::expressions));
  }

  private static Stream<Expression> withDescendants(Expression root) {
    return Stream.concat(
        Stream.of(root),
        Scala.list(root.children()).stream().flatMap(BuiltinFunctions::withDescendants));
  }

  private static SerdeKey keyOf(Expression node) {
    Wrapped call = Wrapped.call(node);
    return new SerdeKey(node.getClass().getName(), call.target(), call.name());
  }
}
