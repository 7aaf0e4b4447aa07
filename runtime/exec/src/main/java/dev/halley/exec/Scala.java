package dev.halley.exec;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.spark.SparkContext;
import org.apache.spark.TaskContext;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.halley.CollectableRdd;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.unsafe.Platform;
import org.apache.spark.util.Utils;
import scala.Function2;
import scala.Function3;
import scala.collection.immutable.Seq;
import scala.jdk.javaapi.CollectionConverters;
import scala.reflect.ClassTag;

/** Crosses between Java's collections and functions, and Scala's. */
public final class Scala {
  private Scala() {}

  /** Maps one partition. It is shipped to the executors. */
  public interface PartitionMapper<T, U> extends Serializable {
    Iterator<U> apply(Iterator<T> partition);
  }

  /** The same, given the partition's number. */
  interface IndexedMapper<T, U> extends Serializable {
    Iterator<U> apply(int index, Iterator<T> partition);
  }

  public static <T> List<T> list(scala.collection.Seq<T> seq) {
    return CollectionConverters.asJava(seq);
  }

  public static <T> Seq<T> seq(List<T> list) {
    return CollectionConverters.asScala(list).toList();
  }

  public static <K, V> scala.collection.immutable.Map<K, V> map(Map<K, V> map) {
    return scala.collection.immutable.Map.from(CollectionConverters.asScala(map));
  }

  public static <T> ClassTag<T> tag(Class<? super T> type) {
    return scala.reflect.ClassTag$.MODULE$.apply(type);
  }

  public static List<DataType> outputTypes(SparkPlan plan) {
    return list(plan.output()).stream().map(Attribute::dataType).toList();
  }

  public static <T, U> Iterator<U> mapEach(Iterator<T> values, Function<T, U> function) {
    return CollectionConverters.asJava(CollectionConverters.asScala(values).map(function::apply));
  }

  /** Throws a checked exception as Scala does, unwrapped. Write {@code throw rethrow(e)}. */
  public static RuntimeException rethrow(Throwable error) {
    Platform.throwException(error);
    throw new AssertionError(error);
  }

  public static SparkPlan withTagsOf(SparkPlan original, SparkPlan copy) {
    copy.copyTagsFrom(original);
    return copy;
  }

  static <T> RDD<T> emptyPartitions(SparkContext context, int count, Class<T> type) {
    return context.parallelize(seq(List.<T>of()), count, tag(type));
  }

  /** Like {@code RDD.mapPartitions}, without the cost of cleaning the closure. */
  public static <T, U> RDD<U> mapPartitions(
      RDD<T> rdd, Class<? super U> type, PartitionMapper<T, U> mapper) {
    return mapPartitions(rdd, type, false, mapper);
  }

  /** The same, for a mapper whose output may depend on the order of its input. */
  static <T, U> RDD<U> mapPartitions(
      RDD<T> rdd, Class<? super U> type, boolean orderSensitive, PartitionMapper<T, U> mapper) {
    return new CollectableRdd<>(
        rdd,
        new Adapter<T, U>((index, values) -> mapper.apply(values)),
        false,
        orderSensitive,
        tag(type));
  }

  static <T, U> RDD<U> mapPartitionsWithIndex(
      RDD<T> rdd, Class<? super U> type, IndexedMapper<T, U> mapper) {
    return new CollectableRdd<>(rdd, new Adapter<>(mapper), false, false, tag(type));
  }

  /** Like {@code RDD.collect}, without the cost of cleaning its closure. */
  static byte[][] collectBytes(RDD<byte[]> rdd) {
    byte[][][] parts = (byte[][][]) rdd.context().runJob(rdd, new Collector(), tag(byte[][].class));
    return Arrays.stream(parts).flatMap(Arrays::stream).toArray(byte[][]::new);
  }

  /**
   * The same for any values. They travel as bytes, because the user may have chosen Kryo, which
   * takes no records and perhaps no unregistered class.
   */
  static <T extends Serializable> List<T> collect(RDD<T> rdd) {
    return Arrays.stream(
            collectBytes(
                mapPartitions(rdd, byte[].class, values -> mapEach(values, Utils::serialize))))
        .map(bytes -> Utils.<T>deserialize(bytes, Scala.class.getClassLoader()))
        .toList();
  }

  private record Collector()
      implements Function2<TaskContext, scala.collection.Iterator<byte[]>, byte[][]>, Serializable {
    @Override
    public byte[][] apply(TaskContext context, scala.collection.Iterator<byte[]> partition) {
      List<byte[]> values = new ArrayList<>();
      partition.foreach(values::add);
      return values.toArray(byte[][]::new);
    }
  }

  private record Adapter<T, U>(IndexedMapper<T, U> mapper)
      implements Function3<
              TaskContext, Object, scala.collection.Iterator<T>, scala.collection.Iterator<U>>,
          Serializable {
    @Override
    public scala.collection.Iterator<U> apply(
        TaskContext context, Object index, scala.collection.Iterator<T> partition) {
      return CollectionConverters.asScala(
          mapper.apply((Integer) index, CollectionConverters.asJava(partition)));
    }
  }
}
