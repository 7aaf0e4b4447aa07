package dev.halley.testkit.probe;

import dev.halley.exec.Scala;
import dev.halley.planner.Registry;
import dev.halley.planner.Routed;
import dev.halley.serde.FunctionSerde;
import dev.halley.serde.Settings;
import dev.halley.types.Types;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.LambdaFunction;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.RuntimeReplaceable;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.types.ObjectType;

/** Collects nodes for each serde, from what the analyzer makes of example queries. */
final class Specimens {
  private final Map<FunctionSerde<?>, List<Specimen>> found = new HashMap<>();
  private final Set<List<Object>> seen = new HashSet<>();

  /**
   * Leaves a session active that has ANSI mode and every type turned on.
   *
   * @param examples queries less their first word
   * @param built makes the nodes that no query gives
   */
  Specimens(SparkSession parent, List<String> examples, Supplier<List<Expression>> built) {
    SparkSession legacy = session(parent, false);
    SparkSession ansi = session(parent, true);

    for (String example : examples) {
      // The mode matters to few functions, and analysis is the slow part.
      if (collect(ansi, example).stream()
          .anyMatch(serde -> serde.declarations().modes().size() > 1)) {
        collect(legacy, example);
      }
    }
    SparkSession.setActiveSession(ansi);
    built.get().forEach(node -> visit(node, settingsOf(ansi), new HashSet<>()));
  }

  List<Specimen> of(FunctionSerde<?> serde) {
    return found.getOrDefault(serde, List.of());
  }

  private static SparkSession session(SparkSession parent, boolean ansi) {
    SparkSession spark = ((org.apache.spark.sql.classic.SparkSession) parent).cloneSession();
    spark.conf().set(SQLConf.ANSI_ENABLED().key(), ansi);
    spark.conf().set("spark.sql.timeType.enabled", true);
    spark.conf().set("spark.sql.geospatial.enabled", true);
    return spark;
  }

  private static Settings settingsOf(SparkSession spark) {
    return new Settings(spark.sessionState().conf());
  }

  /** Returns the serdes that the example reaches. */
  private Set<FunctionSerde<?>> collect(SparkSession spark, String example) {
    SparkSession.setActiveSession(spark);
    List<LogicalPlan> plans = new ArrayList<>();
    try {
      plans.add(spark.sql("SELECT " + example).queryExecution().analyzed());
    } catch (Exception needsATableOrAJar) {
      return Set.of();
    }
    Set<FunctionSerde<?>> reached = new HashSet<>();
    for (int i = 0; i < plans.size(); i++) {
      plans.addAll(Scala.list(plans.get(i).children()));
      for (Expression root : Scala.list(plans.get(i).expressions())) {
        visit(root, settingsOf(spark), reached);
      }
    }
    return reached;
  }

  private void visit(Expression written, Settings settings, Set<FunctionSerde<?>> reached) {
    Expression node = written;
    while (node instanceof RuntimeReplaceable replaceable) {
      node = replaceable.replacement();
    }
    Nodes.children(node).forEach(child -> visit(child, settings, reached));
    Optional<FunctionSerde<Expression>> serde = Registry.get().function(node);
    if (serde.isEmpty()) {
      return;
    }
    reached.add(serde.get());
    flattened(node).map(flat -> new Specimen(serde.get(), flat, settings)).ifPresent(this::add);
  }

  /** The node as the optimizer would leave it, with a column for each child that is no constant. */
  private static Optional<Expression> flattened(Expression node) {
    List<Expression> children = new ArrayList<>();
    for (Expression child : Nodes.children(node)) {
      children.add(
          Nodes.isReadBySerde(child, node)
              ? child
              : folded(child)
                  .orElseGet(() -> Nodes.varying(child, children.size(), child.dataType())));
    }
    return Nodes.withChildren(node, children);
  }

  private static Optional<Expression> folded(Expression child) {
    try {
      // A constant variant can be dispatched, which says nothing about a column of them.
      boolean mayFold = Types.isCarried(child.dataType()) || child.dataType() instanceof ObjectType;
      return mayFold && child.foldable() && !(child instanceof LambdaFunction)
          ? Optional.of(new Literal(child.eval(null), child.dataType()))
          : Optional.empty();
    } catch (Exception | AssertionError failsOnPurpose) {
      return Optional.empty();
    }
  }

  private void add(Specimen specimen) {
    Expression node = specimen.node();
    Routed route = specimen.route();
    List<Object> likeness =
        List.of(
            specimen.serde(),
            Nodes.childTypes(node),
            node.dataType(),
            route.place(),
            specimen.modes());
    if (seen.add(likeness)) {
      found
          .computeIfAbsent(specimen.serde(), unused -> new ArrayList<>())
          .add(withMostColumns(specimen, route));
    }
  }

  /** A constant stays where Spark needs one, or where a column would take a worse route. */
  private static Specimen withMostColumns(Specimen start, Routed route) {
    Specimen specimen = start;
    for (int i = 0; i < start.node().children().size(); i++) {
      List<Expression> children = new ArrayList<>(Nodes.children(specimen.node()));
      if (children.get(i) instanceof Literal constant
          && !(constant.dataType() instanceof ObjectType)) {
        children.set(i, Nodes.column(i, constant.dataType()));
        specimen =
            Nodes.withChildren(specimen.node(), children)
                .map(specimen::with)
                .filter(wider -> !route.isBetterThan(wider.route()))
                .orElse(specimen);
      }
    }
    return specimen;
  }
}
