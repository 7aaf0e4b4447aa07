package dev.halley.planner;

import dev.halley.exec.PlanNodes;
import dev.halley.exec.PlanTags;
import dev.halley.exec.Scala;
import dev.halley.serde.OrderUse;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.WindowFunction;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateFunction;
import org.apache.spark.sql.catalyst.expressions.aggregate.Final$;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.trees.TreeNodeTag;
import org.apache.spark.sql.execution.GenerateExec;
import org.apache.spark.sql.execution.ReusedSubqueryExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.adaptive.AdaptiveSparkPlanExec;
import org.apache.spark.sql.execution.aggregate.BaseAggregateExec;
import org.apache.spark.sql.execution.aggregate.HashAggregateExec;
import org.apache.spark.sql.execution.columnar.InMemoryTableScanExec;
import org.apache.spark.sql.execution.exchange.Exchange;
import org.apache.spark.sql.execution.exchange.ReusedExchangeExec;
import scala.jdk.javaapi.OptionConverters;

/**
 * Proves where nothing depends on the order of rows. Everywhere else the engine keeps Spark's.
 *
 * <p>Interest in the order starts at the root, and at each operator that reads it, and goes down
 * through exchanges too: a retried stage must repeat itself, or the stage above loses rows.
 */
final class RowOrder {
  /** Why an order is wanted, from the weakest reason to the strongest. */
  private enum Interest {
    NONE,
    /**
     * It is that of a plan's result. That order is free, but the result may also become an RDD.
     * This interest ends where an aggregate reads a shuffle, whose blocks arrive in any order.
     */
    RESULT,
    /** A value, a choice of rows or a written file depends on it. */
    VALUE
  }

  /**
   * An interest from outside the plan that a logical node belongs to. Adaptive execution plans
   * again from the logical nodes, and would lose a tag on a physical one.
   */
  private static final TreeNodeTag<Interest> OUTSIDE = new TreeNodeTag<>("halley.orderInterest");

  private final Registry registry;
  private final IdentityHashMap<SparkPlan, Interest> found = new IdentityHashMap<>();
  private final List<SparkPlan> exchanges = new ArrayList<>();

  private RowOrder(Registry registry) {
    this.registry = registry;
  }

  /** Tags each operator of a whole plan. */
  static void note(SparkPlan plan, Registry registry) {
    RowOrder order = new RowOrder(registry);
    order.visit(plan, Interest.RESULT);
    order.shareBetweenEqualExchanges();
    order.found.forEach(
        (node, interest) -> {
          PlanTags.noteOrder(node, interest != Interest.NONE);
          if (interest == Interest.VALUE) {
            PlanTags.noteOrderDecides(node);
          }
        });
  }

  private void visit(SparkPlan plan, Interest above) {
    if (PlanNodes.isPlumbing(plan)) {
      passOn(plan, above);
      return;
    }
    Interest outside =
        OptionConverters.toJava(plan.logicalLink())
            .flatMap(logical -> OptionConverters.toJava(logical.getTagValue(OUTSIDE)))
            .orElse(Interest.NONE);
    SparkPlan node = PlanNodes.sparkNode(plan);
    // An aggregate draws for its results in the order in which its own groups leave.
    boolean draws = !node.expressions().forall(Expression::deterministic);
    Interest own = draws ? Interest.VALUE : stronger(above, outside);
    Interest earlier = found.get(plan);
    if (earlier != null && earlier.compareTo(own) >= 0) {
      return;
    }
    found.put(plan, own);
    if (earlier == null && plan instanceof Exchange) {
      exchanges.add(plan);
    }
    boolean reads = draws || hasFunctionThatReadsOrder(node);
    List<SparkPlan> children = Scala.list(plan.children());
    for (int i = 0; i < children.size(); i++) {
      visit(children.get(i), reads ? Interest.VALUE : inChild(node, i, own));
    }
    Scala.list(node.subqueries()).forEach(query -> visit(query, Interest.RESULT));
    if (node instanceof InMemoryTableScanExec cache) {
      visit(cache.relation().cachedPlan(), Interest.VALUE);
    }
  }

  /** A query stage has no children here: it has started, and its order is settled. */
  private void passOn(SparkPlan plumbing, Interest interest) {
    if (plumbing instanceof AdaptiveSparkPlanExec adaptive && interest == Interest.VALUE) {
      raise(adaptive.executedPlan(), interest);
    } else if (plumbing instanceof AdaptiveSparkPlanExec adaptive) {
      visit(adaptive.executedPlan(), interest);
    } else if (plumbing instanceof ReusedExchangeExec reused) {
      visit(reused.child(), interest);
    } else if (plumbing instanceof ReusedSubqueryExec reused) {
      visit(reused.child(), interest);
    } else {
      Scala.list(plumbing.children()).forEach(child -> visit(child, interest));
    }
  }

  private Interest inChild(SparkPlan node, int child, Interest own) {
    OrderUse use =
        registry.operator(node).map(serde -> serde.useOfOrder(node, child)).orElse(OrderUse.READS);
    return switch (use) {
      case READS -> Interest.VALUE;
      case IGNORES -> Interest.NONE;
      case PASSES_ON -> own == Interest.RESULT && aggregatesShuffle(node) ? Interest.NONE : own;
    };
  }

  private static boolean aggregatesShuffle(SparkPlan node) {
    return node instanceof BaseAggregateExec && Partners.inputsOf(node).get(0) instanceof Exchange;
  }

  private boolean hasFunctionThatReadsOrder(SparkPlan node) {
    return (node.expressions().exists(expression -> expression.exists(this::readsOrder))
            && !mergesSameGroups(node))
        || hasUnknownGenerator(node);
  }

  /**
   * One may keep state from row to row. An operator's serde may claim a generator as its target.
   */
  private boolean hasUnknownGenerator(SparkPlan node) {
    return node instanceof GenerateExec generate
        && registry.function((Expression) generate.generator()).isEmpty()
        && registry.operator(node).filter(serde -> serde.key().specificity() > 0).isEmpty();
  }

  /**
   * The order in which such a stage sees one group's buffers is that of the tasks before it. That
   * is not so where Spark sorts them, since the other groups then decide how it moves ties.
   */
  private static boolean mergesSameGroups(SparkPlan node) {
    if (!(node instanceof HashAggregateExec last)
        || !last.aggregateExpressions().forall(each -> each.mode() instanceof Final$)) {
      return false;
    }
    return Partners.earlierStage(node)
        .map(stage -> (BaseAggregateExec) PlanNodes.sparkNode(stage))
        .filter(stage -> stage.groupingExpressions().size() == last.groupingExpressions().size())
        .isPresent();
  }

  private Object readsOrder(Expression node) {
    return (node instanceof AggregateFunction || node instanceof WindowFunction)
        && registry.function(node).filter(serde -> serde.isBlindToOrder(node)).isEmpty();
  }

  /** Spark runs only one of several equal exchanges, so each must serve the readers of all. */
  private void shareBetweenEqualExchanges() {
    SparkForms forms = new SparkForms();
    boolean raised;
    do {
      raised = false;
      for (SparkPlan weak : List.copyOf(exchanges)) {
        for (SparkPlan strong : List.copyOf(exchanges)) {
          Interest wanted = interestIn(strong);
          if (interestIn(weak).compareTo(wanted) < 0 && forms.areEqual(weak, strong)) {
            raise(weak, wanted);
            raised = true;
          }
        }
      }
    } while (raised);
  }

  private Interest interestIn(SparkPlan operator) {
    return found.getOrDefault(operator, Interest.NONE);
  }

  /** Applies an interest that a later planning of the same plan could not find by itself. */
  private void raise(SparkPlan plan, Interest interest) {
    logicalNodeOf(plan)
        .ifPresent(
            logical -> {
              Interest earlier =
                  OptionConverters.toJava(logical.getTagValue(OUTSIDE)).orElse(Interest.NONE);
              if (earlier.compareTo(interest) < 0) {
                logical.setTagValue(OUTSIDE, interest);
              }
            });
    visit(plan, interest);
  }

  private static Optional<LogicalPlan> logicalNodeOf(SparkPlan plan) {
    return OptionConverters.toJava(plan.logicalLink())
        .or(
            () ->
                OptionConverters.toJava(plan.children().headOption())
                    .flatMap(RowOrder::logicalNodeOf));
  }

  private static Interest stronger(Interest one, Interest other) {
    return one.compareTo(other) >= 0 ? one : other;
  }
}
