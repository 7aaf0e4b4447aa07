package org.apache.spark.sql.halley;

import java.io.Serializable;
import java.util.Arrays;
import org.apache.spark.Partition;
import org.apache.spark.Partitioner;
import org.apache.spark.TaskContext;
import org.apache.spark.rdd.DeterministicLevel;
import org.apache.spark.rdd.RDD;
import scala.Enumeration;
import scala.Function1;
import scala.Function2;
import scala.Function3;
import scala.Option;
import scala.collection.Iterator;
import scala.collection.mutable.ArrayBuilder;
import scala.reflect.ClassTag;

/**
 * A mapped RDD with a cheaper {@link #collect}. Spark's own parses two of its largest classes on
 * every call to clean a closure that holds nothing, which is a quarter of a small query's time.
 *
 * <p>It lives in Spark's package because Spark names a job after the first caller outside it, and
 * that should be the user's code.
 */
public final class CollectableRdd<U, T> extends RDD<U> {
  private static final long serialVersionUID = 1;

  private final Function3<TaskContext, Object, Iterator<T>, Iterator<U>> mapper;
  private final ClassTag<T> inputType;
  private final boolean orderSensitive;
  private final transient Option<Partitioner> partitioner;

  /** An {@code orderSensitive} mapper's output may depend on the order of its input. */
  public CollectableRdd(
      RDD<T> parent,
      Function3<TaskContext, Object, Iterator<T>, Iterator<U>> mapper,
      boolean preservesPartitioning,
      boolean orderSensitive,
      ClassTag<U> type) {
    super(parent, type);
    this.mapper = mapper;
    this.orderSensitive = orderSensitive;
    inputType = parent.elementClassTag();
    partitioner = preservesPartitioning ? parent.partitioner() : Option.empty();
  }

  @Override
  public Option<Partitioner> partitioner() {
    return partitioner;
  }

  @Override
  public Partition[] getPartitions() {
    return firstParent(inputType).partitions();
  }

  @Override
  public Iterator<U> compute(Partition partition, TaskContext context) {
    return mapper.apply(
        context, partition.index(), firstParent(inputType).iterator(partition, context));
  }

  @Override
  public Enumeration.Value getOutputDeterministicLevel() {
    Enumeration.Value level = super.getOutputDeterministicLevel();
    return orderSensitive && level.equals(DeterministicLevel.UNORDERED())
        ? DeterministicLevel.INDETERMINATE()
        : level;
  }

  /** Does what {@code parent.mapPartitionsWithIndex} does. */
  public static <U, T> RDD<U> mapWithIndex(
      RDD<T> parent,
      Function2<Object, Iterator<T>, Iterator<U>> mapper,
      boolean preservesPartitioning,
      ClassTag<U> type) {
    return new CollectableRdd<>(
        parent,
        new WithIndex<>(parent.context().clean(mapper, true)),
        preservesPartitioning,
        false,
        type);
  }

  /** Spark packs a result's rows with this, and collects what it returns. */
  @Override
  public <V> RDD<V> mapPartitionsInternal(
      Function1<Iterator<U>, Iterator<V>> mapper, boolean preservesPartitioning, ClassTag<V> type) {
    return new CollectableRdd<>(
        this, new WithoutIndex<>(mapper), preservesPartitioning, false, type);
  }

  @Override
  public Object collect() {
    ClassTag<U> type = elementClassTag();
    Object[] parts = (Object[]) context().runJob(this, new ToArray<>(type), type.wrap());
    ArrayBuilder<U> all = ArrayBuilder.make(type);
    Arrays.stream(parts).forEach(all::addAll);
    return all.result();
  }

  private record WithIndex<T, U>(Function2<Object, Iterator<T>, Iterator<U>> mapper)
      implements Function3<TaskContext, Object, Iterator<T>, Iterator<U>>, Serializable {
    @Override
    public Iterator<U> apply(TaskContext context, Object index, Iterator<T> partition) {
      return mapper.apply(index, partition);
    }
  }

  private record WithoutIndex<T, U>(Function1<Iterator<T>, Iterator<U>> mapper)
      implements Function3<TaskContext, Object, Iterator<T>, Iterator<U>>, Serializable {
    @Override
    public Iterator<U> apply(TaskContext context, Object index, Iterator<T> partition) {
      return mapper.apply(partition);
    }
  }

  private record ToArray<T>(ClassTag<T> type)
      implements Function2<TaskContext, Iterator<T>, Object>, Serializable {
    @Override
    public Object apply(TaskContext context, Iterator<T> partition) {
      return partition.toArray(type);
    }
  }
}
