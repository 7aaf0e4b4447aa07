package dev.halley.serdes;

import dev.halley.annotations.SqlType;
import dev.halley.exec.PlanNodes;
import dev.halley.exec.Scala;
import dev.halley.types.Types;
import java.util.HashSet;
import java.util.Set;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.AttributeSet;
import org.apache.spark.sql.catalyst.expressions.ExprId;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.execution.FilterExec;
import org.apache.spark.sql.execution.ProjectExec;
import org.apache.spark.sql.execution.SortExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.aggregate.BaseAggregateExec;
import org.apache.spark.sql.execution.exchange.ShuffleExchangeExec;
import org.apache.spark.sql.execution.window.WindowExec;
import org.apache.spark.sql.types.DataType;
import scala.collection.immutable.Seq;

/** Rows or values that compare as equal stay in the order in which they came. Can anyone tell? */
public final class Ties {
  private static final Set<SqlType> LOOSELY_EQUAL =
      Set.of(
          SqlType.FLOAT,
          SqlType.DOUBLE,
          SqlType.COLLATED_STRING,
          SqlType.USER_DEFINED,
          SqlType.OBJECT);

  private Ties() {}

  /** Whether values may differ although they compare as equal, as 0.0 and -0.0 do. */
  public static boolean canBeToldApart(DataType type) {
    return LOOSELY_EQUAL.contains(Types.token(type))
        || Types.members(type).stream().anyMatch(Ties::canBeToldApart);
  }

  /**
   * Whether rows of {@code input} that tie under {@code order} may differ in the {@code kept}
   * columns.
   */
  public static boolean canBeToldApart(Seq<SortOrder> order, AttributeSet kept, SparkPlan input) {
    Set<ExprId> keys = new HashSet<>();
    for (SortOrder key : Scala.list(order)) {
      if (key.child() instanceof Attribute column) {
        keys.add(column.exprId());
      }
    }
    return !kept.forall(
            column -> keys.contains(column.exprId()) && !canBeToldApart(column.dataType()))
        && !areUnique(keys, input);
  }

  /** Whether no two rows agree in all these columns, because they hold an aggregate's keys. */
  private static boolean areUnique(Set<ExprId> columns, SparkPlan plan) {
    SparkPlan node = PlanNodes.sparkNode(PlanNodes.operatorOf(plan));
    if (node instanceof BaseAggregateExec aggregate) {
      Set<ExprId> sources = sourcesOf(columns, aggregate.resultExpressions());
      return aggregate.requiredChildDistributionExpressions().isDefined()
          && aggregate.groupingExpressions().forall(key -> sources.contains(key.exprId()));
    }
    if (node instanceof ProjectExec project) {
      return areUnique(sourcesOf(columns, project.projectList()), project.child());
    }
    boolean repeatsNoRow =
        node instanceof FilterExec
            || node instanceof SortExec
            || node instanceof ShuffleExchangeExec
            || node instanceof WindowExec;
    return repeatsNoRow && areUnique(columns, node.children().head());
  }

  /** The inputs of a projection that it passes on as these columns. */
  private static Set<ExprId> sourcesOf(Set<ExprId> columns, Seq<NamedExpression> projection) {
    Set<ExprId> sources = new HashSet<>();
    for (NamedExpression each : Scala.list(projection)) {
      Object source = each instanceof Alias alias ? alias.child() : each;
      if (columns.contains(each.exprId()) && source instanceof Attribute column) {
        sources.add(column.exprId());
      }
    }
    return sources;
  }
}
