package dev.halley.exec;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.catalyst.plans.physical.Partitioning;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.UnaryExecNode;
import org.apache.spark.sql.execution.metric.SQLMetric;
import org.apache.spark.sql.execution.metric.SQLMetrics;
import org.jspecify.annotations.Nullable;
import scala.collection.immutable.IndexedSeq;
import scala.collection.immutable.Seq;

/** A node between two operators, which gives its child's columns in their order and partitions. */
public abstract class HalleyTransition extends SparkPlan implements UnaryExecNode {
  private static final long serialVersionUID = 1;

  private final SparkPlan child;
  private scala.collection.immutable.@Nullable Map<String, SQLMetric> metrics;

  protected HalleyTransition(SparkPlan child) {
    this.child = child;
  }

  @Override
  public final synchronized scala.collection.immutable.Map<String, SQLMetric> metrics() {
    if (metrics == null) {
      metrics = Scala.map(createMetrics());
    }
    return metrics;
  }

  protected Map<String, SQLMetric> createMetrics() {
    SQLMetric rows = SQLMetrics.createMetric(sparkContext(), "number of output rows");
    return new HashMap<>(Map.of(EngineMetrics.ROWS, rows));
  }

  @Override
  public final Seq<Attribute> output() {
    return child.output();
  }

  @Override
  public final Partitioning outputPartitioning() {
    return child.outputPartitioning();
  }

  @Override
  public final Seq<SortOrder> outputOrdering() {
    return child.outputOrdering();
  }

  @Override
  public final SparkPlan child() {
    return child;
  }

  @Override
  public final Seq<SparkPlan> children() {
    return Scala.seq(List.of(child));
  }

  @Override
  public final SparkPlan withNewChildrenInternal(IndexedSeq<SparkPlan> children) {
    return withNewChildInternal(children.head());
  }

  @Override
  public final int productArity() {
    return 1;
  }

  @Override
  public final Object productElement(int index) {
    return child;
  }

  @Override
  public boolean canEqual(Object other) {
    return getClass().isInstance(other);
  }

  @Override
  public final boolean equals(@Nullable Object other) {
    return other instanceof HalleyTransition transition
        && canEqual(other)
        && child.equals(transition.child);
  }

  @Override
  public final int hashCode() {
    return child.hashCode();
  }
}
