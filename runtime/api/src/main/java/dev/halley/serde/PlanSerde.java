package dev.halley.serde;

import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.execution.SparkPlan;

/** A serde for a physical operator. */
public abstract sealed class PlanSerde<T extends SparkPlan> extends NodeSerde<T, Operator>
    permits OperatorSerde, SinkSerde {
  /**
   * Builds the plan node that replaces Spark's.
   *
   * @param node Spark's operator, whose children are already replaced
   * @param operator what {@code convert} returned
   */
  public abstract SparkPlan createExec(T node, Operator operator);

  /**
   * What Spark's operator does with the order of a child's rows. The planner looks at the
   * operator's expressions itself, so the answer may leave them aside.
   */
  public OrderUse useOfOrder(T node, int child) {
    return OrderUse.READS;
  }

  /** Whether the node reads rows, as a write does. Batches then save its input nothing. */
  public boolean readsRows() {
    return false;
  }

  /** The parts of its expressions that the operator computes first, once for all that hold them. */
  public List<Expression> sharedExpressions(T node, Settings settings) {
    return List.of();
  }
}
