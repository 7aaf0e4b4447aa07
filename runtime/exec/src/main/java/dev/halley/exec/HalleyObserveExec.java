package dev.halley.exec;

import dev.halley.annotations.Reads;
import dev.halley.types.Types;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.spark.TaskContext;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.execution.AggregatingAccumulator;
import org.apache.spark.sql.execution.CollectMetricsExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.apache.spark.util.AccumulatorContext;
import org.apache.spark.util.TaskCompletionListener;
import org.jspecify.annotations.Nullable;
import scala.collection.immutable.Seq;

/**
 * Passes batches on, and shows their rows to Spark's own accumulator. It extends Spark's operator,
 * because Spark finds a query's observed metrics by that class.
 */
public final class HalleyObserveExec extends CollectMetricsExec implements HalleyExec {
  private static final long serialVersionUID = 1;

  /** Spark copies a node through this. */
  public HalleyObserveExec(String name, Seq<NamedExpression> metrics, SparkPlan child) {
    super(name, metrics, child);
  }

  @Reads({"name", "metricExpressions"})
  public static SparkPlan of(CollectMetricsExec spark) {
    return new HalleyObserveExec(spark.name(), spark.metricExpressions(), spark.child());
  }

  @Override
  public SparkPlan sparkNode() {
    return new CollectMetricsExec(name(), metricExpressions(), child());
  }

  @Override
  public CollectMetricsExec withNewChildInternal(SparkPlan newChild) {
    return new HalleyObserveExec(name(), metricExpressions(), newChild);
  }

  @Override
  public boolean supportsColumnar() {
    return true;
  }

  @Override
  public RDD<InternalRow> doExecute() {
    return new HalleyArrowToRowExec(this).execute();
  }

  @Override
  public RDD<ColumnarBatch> doExecuteColumnar() {
    var total = (AggregatingAccumulator) (Object) AccumulatorContext.get(accumulatorId()).get();
    List<Expression> copied = columnsToCopy();
    return Scala.mapPartitions(
        child().executeColumnar(),
        ColumnarBatch.class,
        batches -> observed(batches, total, copied));
  }

  /**
   * If the metrics read a nested value, the columns that they read, and nulls for the others. Some
   * of Spark's functions treat a view of such a value differently from a copy.
   */
  private List<Expression> columnsToCopy() {
    if (references().forall(column -> Types.members(column.dataType()).isEmpty())) {
      return List.of();
    }
    List<Expression> columns = new ArrayList<>();
    for (Attribute column : Scala.list(child().output())) {
      columns.add(
          references().contains(column)
              ? new BoundReference(columns.size(), column.dataType(), column.nullable())
              : new Literal(null, column.dataType()));
    }
    return columns;
  }

  private static Iterator<ColumnarBatch> observed(
      Iterator<ColumnarBatch> batches, AggregatingAccumulator total, List<Expression> copied) {
    // A task may run several partitions, and each adds up its own rows first.
    AggregatingAccumulator own = total.copyAndReset();
    TaskContext.get()
        .addTaskCompletionListener(
            (TaskCompletionListener)
                ended -> {
                  if (total.isZero()) {
                    total.setState(own);
                  } else {
                    total.merge(own);
                  }
                });
    UnaryOperator<InternalRow> shown =
        copied.isEmpty() ? row -> row : UnsafeProjection.create(Scala.seq(copied))::apply;
    return Scala.mapEach(
        batches,
        batch -> {
          for (int row = 0; row < batch.numRows(); row++) {
            own.add(shown.apply(batch.getRow(row)));
          }
          return batch;
        });
  }

  /** Spark keeps an old node in place of an equal one, so this must differ from its operator. */
  @Override
  public boolean canEqual(Object other) {
    return other instanceof HalleyObserveExec;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof HalleyObserveExec && super.equals(other);
  }

  @Override
  public int hashCode() {
    return sparkNode().hashCode();
  }

  @Override
  public String nodeName() {
    return NodeText.name(sparkNode());
  }
}
