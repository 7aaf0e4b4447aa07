package dev.halley.version;

import java.util.Optional;
import org.apache.spark.ShuffleDependency;
import org.apache.spark.SparkContext;
import org.apache.spark.rdd.RDD;
import org.apache.spark.rdd.SQLPartitioningAwareUnionRDD;
import org.apache.spark.scheduler.MapStatus;
import org.apache.spark.scheduler.MapStatus$;
import org.apache.spark.shuffle.checksum.RowBasedChecksum;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.TimestampAddInterval;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.catalyst.expressions.aggregate.Sum;
import org.apache.spark.sql.catalyst.plans.physical.Partitioning;
import org.apache.spark.sql.catalyst.plans.physical.ShufflePartitionIdPassThrough;
import org.apache.spark.sql.catalyst.plans.physical.UnknownPartitioning;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.python.HybridRowQueue;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.storage.BlockManagerId;
import scala.Option;
import scala.collection.immutable.Seq;
import scala.reflect.ClassTag;

class Spark41 extends Since40 {
  @Override
  public boolean checksumsShuffles(SQLConf conf) {
    return conf.shuffleOrderIndependentChecksumEnabled()
        || conf.shuffleChecksumMismatchFullRetryEnabled();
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
        new RowBasedChecksum[0],
        conf.shuffleChecksumMismatchFullRetryEnabled(),
        Shuffle.KEY,
        Shuffle.ROW,
        Shuffle.ROW);
  }

  @Override
  public MapStatus mapStatus(BlockManagerId location, long mapId, long[] sizes, long checksum) {
    return MapStatus$.MODULE$.apply(location, sizes, mapId, checksum);
  }

  @Override
  public Optional<Expression> givenPartition(Partitioning partitioning) {
    return partitioning instanceof ShufflePartitionIdPassThrough given
        ? Optional.of(given.expr().child())
        : Optional.empty();
  }

  /** When its inputs are partitioned alike, a union claims their partitioning, and must keep it. */
  @Override
  public <T> RDD<T> union(SparkContext context, Seq<RDD<T>> inputs, Partitioning claimed) {
    ClassTag<T> tag = inputs.head().elementClassTag();
    if (claimed instanceof UnknownPartitioning) {
      return context.union(inputs, tag);
    }
    Seq<RDD<T>> nonEmpty = inputs.toList().filter(input -> input.getNumPartitions() > 0);
    return new SQLPartitioningAwareUnionRDD<>(context, nonEmpty, claimed.numPartitions(), tag);
  }

  @Override
  public boolean takesTransition(SparkPlan source) {
    return true;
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
    return new TimestampAddInterval(timestamp, interval, zone);
  }

  @Override
  public scala.Enumeration.Value evalMode(Sum sum) {
    return sum.evalContext().evalMode();
  }
}
