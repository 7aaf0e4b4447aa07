package dev.halley.testkit.probe;

import dev.halley.exec.Scala;
import dev.halley.serde.Reason;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.analysis.FunctionRegistry;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.InheritAnalysisRules;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.Not;
import org.apache.spark.sql.catalyst.expressions.RuntimeReplaceable;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.OneRowRelation;
import org.apache.spark.sql.catalyst.plans.logical.Project;

/** Finds the Catalyst nodes that Spark makes of a call, without those of its arguments. */
public final class FunctionNodes {
  private FunctionNodes() {}

  /**
   * The nodes of each call of the function in an example, which is a query less its first word.
   * There are no calls if Spark rejects it, or always folds the function into a constant.
   */
  public static List<List<Expression>> of(SparkSession spark, String function, String example) {
    LogicalPlan plan;
    try {
      plan = spark.sql("SELECT " + example).queryExecution().analyzed();
    } catch (Exception needsATableOrAJar) {
      return List.of();
    }
    List<Expression> calls = expressions(plan).filter(node -> isCallOf(node, function)).toList();
    // An operator or other syntax may become a node with any name.
    if (calls.isEmpty()
        && plan instanceof Project select
        && select.child() instanceof OneRowRelation
        && select.projectList().head() instanceof Alias item) {
      Expression root = item.child();
      boolean wraps = root instanceof Not || root instanceof Cast;
      calls = wraps ? List.of(root, root.children().head()) : List.of(root);
    }
    return calls.stream()
        .filter(call -> !isAlwaysConstant(call))
        .map(FunctionNodes::nodesOf)
        .toList();
  }

  /** Whether no argument can be a column on which the result depends. */
  private static boolean isAlwaysConstant(Expression call) {
    List<Expression> arguments = Nodes.children(call);
    for (int i = 0; i < arguments.size(); i++) {
      List<Expression> varied = new ArrayList<>(arguments);
      varied.set(i, Nodes.column(i, arguments.get(i).dataType()));
      if (Nodes.withChildren(call, varied).filter(node -> !folds(node)).isPresent()) {
        return false;
      }
    }
    return folds(call);
  }

  private static boolean folds(Expression node) {
    return node instanceof RuntimeReplaceable call ? folds(call.replacement()) : node.foldable();
  }

  private static boolean isCallOf(Expression node, String function) {
    return Reason.nameOf(node).equals(function)
        || FunctionRegistry.expressions()
            .get(function)
            .exists(entry -> entry._1().getClassName().equals(node.getClass().getName()));
  }

  private static List<Expression> nodesOf(Expression call) {
    List<Expression> nodes = new ArrayList<>();
    var arguments =
        call instanceof InheritAnalysisRules built ? built.parameters() : call.children();
    collect(call, Scala.list(arguments), nodes);
    return nodes;
  }

  /** A cast below the first node is taken for one that Spark adds to an argument. */
  private static void collect(Expression node, List<Expression> arguments, List<Expression> nodes) {
    if (arguments.contains(node) || node instanceof Literal) {
      return;
    }
    if (node instanceof RuntimeReplaceable replaceable) {
      collect(replaceable.replacement(), arguments, nodes);
      return;
    }
    if (nodes.isEmpty() || !(node instanceof Cast)) {
      nodes.add(node);
    }
    Scala.list(node.children()).forEach(child -> collect(child, arguments, nodes));
  }

  private static Stream<Expression> expressions(LogicalPlan plan) {
    return Stream.concat(
        Scala.list(plan.expressions()).stream().flatMap(FunctionNodes::withDescendants),
        Scala.list(plan.children()).stream().flatMap(FunctionNodes::expressions));
  }

  private static Stream<Expression> withDescendants(Expression root) {
    return Stream.concat(
        Stream.of(root),
        Scala.list(root.children()).stream().flatMap(FunctionNodes::withDescendants));
  }
}
