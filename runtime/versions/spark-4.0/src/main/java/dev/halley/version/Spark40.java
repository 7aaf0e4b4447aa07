package dev.halley.version;

import java.util.Optional;
import org.apache.spark.ShuffleDependency;
import org.apache.spark.SparkContext;
import org.apache.spark.rdd.RDD;
import org.apache.spark.scheduler.MapStatus;
import org.apache.spark.scheduler.MapStatus$;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.TimeAdd;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.catalyst.expressions.aggregate.Sum;
import org.apache.spark.sql.catalyst.plans.physical.Partitioning;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.python.HybridRowQueue;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.storage.BlockManagerId;
import scala.Option;
import scala.collection.immutable.Seq;

final class Spark40 extends Since40 {
  @Override
  public boolean checksumsShuffles(SQLConf conf) {
    return false;
  }

  @Override
  public ShuffleDependency<Object, InternalRow, InternalRow> dependency(
      Shuffle shuffle, SQLConf conf) {
    return new ShuffleDependency<Object, InternalRow, InternalRow>(
        shuffle.records(),
        shuffle.partitioner(),
        shuffle.serializer(),
        Option.empty(),
        Option.empty(),
        false,
        shuffle.writer(),
        Shuffle.KEY,
        Shuffle.ROW,
        Shuffle.ROW);
  }

  @Override
  public MapStatus mapStatus(BlockManagerId location, long mapId, long[] sizes, long checksum) {
    return MapStatus$.MODULE$.apply(location, sizes, mapId);
  }

  @Override
  public Optional<Expression> givenPartition(Partitioning partitioning) {
    return Optional.empty();
  }

  @Override
  public <T> RDD<T> union(SparkContext context, Seq<RDD<T>> inputs, Partitioning claimed) {
    return context.union(inputs, inputs.head().elementClassTag());
  }

  /** It asserts this even in canonical form, where a stage is still Spark's own exchange. */
  @Override
  public boolean takesTransition(SparkPlan source) {
    return source.canonicalized().supportsColumnar();
  }

  @Override
  public void enqueue(HybridRowQueue queue, UnsafeRow row) {
    queue.add(row);
  }

  @Override
  public UnsafeRow dequeue(HybridRowQueue queue) {
    return queue.remove();
  }

  @Override
  public Expression addToTimestamp(Expression timestamp, Expression interval, Option<String> zone) {
    return new TimeAdd(timestamp, interval, zone);
  }

  @Override
  public scala.Enumeration.Value evalMode(Sum sum) {
    return sum.evalMode();
  }
}
