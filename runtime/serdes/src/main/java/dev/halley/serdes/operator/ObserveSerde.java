package dev.halley.serdes.operator;

import static dev.halley.annotations.SqlType.CARRIED;

import dev.halley.annotations.AcceptsTypes;
import dev.halley.annotations.Serde;
import dev.halley.exec.HalleyObserveExec;
import dev.halley.serde.Operator;
import dev.halley.serde.OperatorSerde;
import dev.halley.serde.Operators;
import dev.halley.serde.OrderUse;
import org.apache.spark.sql.execution.CollectMetricsExec;
import org.apache.spark.sql.execution.SparkPlan;

/** {@code Dataset.observe}. The batches pass through, and Spark's code computes the metrics. */
@Serde(of = CollectMetricsExec.class)
@AcceptsTypes(CARRIED)
abstract class ObserveSerde extends OperatorSerde<CollectMetricsExec> {
  Operator convert() {
    return Operators.passThrough();
  }

  @Override
  public SparkPlan createExec(CollectMetricsExec node, Operator operator) {
    return HalleyObserveExec.of(node);
  }

  @Override
  public OrderUse useOfOrder(CollectMetricsExec node, int child) {
    return OrderUse.PASSES_ON;
  }
}
