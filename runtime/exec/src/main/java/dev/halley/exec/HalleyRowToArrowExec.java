package dev.halley.exec;

import dev.halley.arrow.RowsToArrow;
import dev.halley.serde.Settings;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.apache.spark.TaskContext;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.catalyst.plans.physical.Partitioning;
import org.apache.spark.sql.execution.RowToColumnarTransition;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.metric.SQLMetric;
import org.apache.spark.sql.execution.metric.SQLMetrics;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.apache.spark.util.TaskCompletionListener;
import org.jspecify.annotations.Nullable;
import scala.collection.immutable.IndexedSeq;
import scala.collection.immutable.Seq;

/** Turns the rows of a Spark operator into Arrow batches for the native operators above it. */
public final class HalleyRowToArrowExec extends SparkPlan implements RowToColumnarTransition {
  private static final long serialVersionUID = 1;

  private final SparkPlan child;
  private scala.collection.immutable.@Nullable Map<String, SQLMetric> metrics;

  public HalleyRowToArrowExec(SparkPlan child) {
    this.child = child;
  }

  @Override
  public RDD<ColumnarBatch> doExecuteColumnar() {
    List<DataType> types = Scala.outputTypes(child);
    int batchSize = new Settings(conf()).get(Settings.BATCH_SIZE);
    RDD<ColumnarBatch> batches =
        Scala.mapPartitions(
            child.execute(), ColumnarBatch.class, rows -> convert(rows, types, batchSize));
    return EngineMetrics.countingRows(batches, this);
  }

  private static Iterator<ColumnarBatch> convert(
      Iterator<InternalRow> rows, List<DataType> types, int batchSize) {
    RowsToArrow batches = new RowsToArrow(rows, types, batchSize);
    TaskContext.get().addTaskCompletionListener((TaskCompletionListener) task -> batches.close());
    return batches;
  }

  @Override
  public RDD<InternalRow> doExecute() {
    return child.execute();
  }

  @Override
  public synchronized scala.collection.immutable.Map<String, SQLMetric> metrics() {
    if (metrics == null) {
      SQLMetric rows = SQLMetrics.createMetric(sparkContext(), "number of output rows");
      metrics = Scala.map(Map.of(EngineMetrics.ROWS, rows));
    }
    return metrics;
  }

  @Override
  public boolean supportsColumnar() {
    return true;
  }

  @Override
  public Seq<Attribute> output() {
    return child.output();
  }

  @Override
  public Partitioning outputPartitioning() {
    return child.outputPartitioning();
  }

  @Override
  public Seq<SortOrder> outputOrdering() {
    return child.outputOrdering();
  }

  @Override
  public SparkPlan child() {
    return child;
  }

  @Override
  public Seq<SparkPlan> children() {
    return Scala.seq(List.of(child));
  }

  @Override
  public SparkPlan withNewChildrenInternal(IndexedSeq<SparkPlan> children) {
    return withNewChildInternal(children.head());
  }

  @Override
  public SparkPlan withNewChildInternal(SparkPlan newChild) {
    return new HalleyRowToArrowExec(newChild);
  }

  @Override
  public int productArity() {
    return 1;
  }

  @Override
  public Object productElement(int index) {
    return child;
  }

  @Override
  public boolean canEqual(Object other) {
    return other instanceof HalleyRowToArrowExec;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof HalleyRowToArrowExec transition && child.equals(transition.child);
  }

  @Override
  public int hashCode() {
    return child.hashCode();
  }
}
