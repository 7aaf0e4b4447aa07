package dev.halley.exec;

import dev.halley.proto.Values;
import dev.halley.types.WireValues;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.apache.spark.RangePartitioner;
import org.apache.spark.rdd.PartitionPruningRDD;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.InterpretedOrdering;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.plans.physical.RangePartitioning;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.adaptive.AQEShuffleReadExec;
import org.apache.spark.sql.execution.exchange.ENSURE_REQUIREMENTS$;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import scala.Function1;
import scala.Tuple2;
import scala.collection.immutable.Seq;
import scala.collection.mutable.ArrayBuffer;

/**
 * Chooses the bounds of a range partitioning from a sample. Only the sampled rows are converted.
 */
final class RangeBounds {
  /** The most rows that Spark itself samples. */
  private static final double MAX_SAMPLE = 1e6;

  private RangeBounds() {}

  private record Sample(long rows, List<InternalRow> keys) implements Serializable {}

  /** The greatest key of each partition but the last. */
  static List<Values> sample(SparkPlan child, RangePartitioning range) {
    if (range.numPartitions() <= 1) {
      return List.of();
    }
    List<SortOrder> orders = Scala.list(range.ordering());
    ArrayBuffer<Tuple2<InternalRow, Object>> weighted = new ArrayBuffer<>();
    for (Sample sample : collect(child, range)) {
      float weight = (float) sample.rows() / sample.keys().size();
      sample.keys().forEach(key -> weighted.addOne(new Tuple2<>(key, weight)));
    }
    InternalRow[] bounds =
        (InternalRow[])
            RangePartitioner.determineBounds(
                weighted,
                Math.min(range.numPartitions(), weighted.size()),
                overKeys(orders),
                Scala.tag(InternalRow.class));
    List<DataType> types = orders.stream().map(SortOrder::dataType).toList();
    return Arrays.stream(bounds).map(bound -> WireValues.row(bound, types)).toList();
  }

  /**
   * Whether adaptive execution would merge the ranges again, so that sampling them would be a job
   * for nothing. It leaves no partition under its least size, and has merged this input already.
   */
  static boolean wouldBeMerged(HalleyShuffleExchangeExec exchange) {
    SparkPlan child = exchange.child();
    long least = (Long) exchange.conf().getConf(SQLConf.COALESCE_PARTITIONS_MIN_PARTITION_SIZE());
    long advised = (Long) exchange.conf().getConf(SQLConf.ADVISORY_PARTITION_SIZE_IN_BYTES());
    return exchange.shuffleOrigin() instanceof ENSURE_REQUIREMENTS$
        && !PlanTags.orderDecides(exchange)
        && SmallStage.readsAtMost(child, Math.min(least, advised))
        && child.exists(
            node -> node instanceof AQEShuffleReadExec read && read.partitionSpecs().size() == 1);
  }

  /** Each partition gives an equal sample. One that is too large for that is sampled again. */
  private static List<Sample> collect(SparkPlan child, RangePartitioning range) {
    RDD<ColumnarBatch> input = Pipeline.batchesOf(child);
    double wanted =
        Math.min(
            MAX_SAMPLE,
            (double) child.conf().rangeExchangeSampleSizePerPartition() * range.numPartitions());
    // Three times an even share, since partitions differ in size.
    int size = (int) Math.ceil(3 * wanted / Math.max(1, input.getNumPartitions()));
    Seq<Expression> keys =
        Scala.seq(Scala.list(range.ordering()).stream().map(SortOrder::child).toList());
    Seq<Attribute> columns = child.output();
    int[] sizes = new int[input.getNumPartitions()];
    Arrays.fill(sizes, size);
    List<Sample> first = Scala.collect(sampled(input, keys, columns, sizes));

    double fraction = Math.min(1, wanted / first.stream().mapToLong(Sample::rows).sum());
    int[] due =
        first.stream().mapToInt(sample -> (int) Math.ceil(fraction * sample.rows())).toArray();
    if (Arrays.stream(due).allMatch(each -> each <= size)) {
      return first;
    }
    List<Sample> samples =
        new ArrayList<>(
            Scala.collect(
                PartitionPruningRDD.create(
                    sampled(input, keys, columns, due),
                    (Function1<Object, Object> & Serializable)
                        partition -> due[(Integer) partition] > size)));
    IntStream.range(0, due.length)
        .filter(partition -> due[partition] <= size)
        .forEach(partition -> samples.add(first.get(partition)));
    return samples;
  }

  private static RDD<Sample> sampled(
      RDD<ColumnarBatch> input, Seq<Expression> keys, Seq<Attribute> columns, int[] sizes) {
    return Scala.mapPartitionsWithIndex(
        input,
        Sample.class,
        (partition, batches) ->
            List.of(reservoir(partition, batches, keys, columns, sizes[partition])).iterator());
  }

  private static Sample reservoir(
      int partition,
      Iterator<ColumnarBatch> batches,
      Seq<Expression> keys,
      Seq<Attribute> columns,
      int size) {
    UnsafeProjection keyOf = UnsafeProjection.create(keys, columns);
    keyOf.initialize(partition);
    SplittableRandom random = new SplittableRandom(partition);
    List<InternalRow> kept = new ArrayList<>();
    long seen = 0;
    while (batches.hasNext()) {
      ColumnarBatch batch = batches.next();
      for (int row = 0; row < batch.numRows(); row++, seen++) {
        long slot = seen < size ? seen : random.nextLong(seen + 1);
        if (slot == kept.size() && slot < size) {
          kept.add(keyOf.apply(batch.getRow(row)).copy());
        } else if (slot < size) {
          kept.set((int) slot, keyOf.apply(batch.getRow(row)).copy());
        }
      }
    }
    return new Sample(seen, kept);
  }

  private static InterpretedOrdering overKeys(List<SortOrder> orders) {
    List<SortOrder> bound = new ArrayList<>();
    for (SortOrder order : orders) {
      Expression key = new BoundReference(bound.size(), order.dataType(), true);
      bound.add(new SortOrder(key, order.direction(), order.nullOrdering(), Scala.seq(List.of())));
    }
    return new InterpretedOrdering(Scala.seq(bound));
  }
}
