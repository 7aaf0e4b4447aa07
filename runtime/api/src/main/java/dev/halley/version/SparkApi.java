package dev.halley.version;

import dev.halley.annotations.Reads;
import jakarta.servlet.http.HttpServletRequest;
import java.util.Optional;
import org.apache.spark.Partitioner;
import org.apache.spark.ShuffleDependency;
import org.apache.spark.SparkContext;
import org.apache.spark.TaskContext;
import org.apache.spark.TaskContextImpl;
import org.apache.spark.memory.TaskMemoryManager;
import org.apache.spark.rdd.RDD;
import org.apache.spark.scheduler.MapStatus;
import org.apache.spark.serializer.Serializer;
import org.apache.spark.shuffle.ShuffleWriteProcessor;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.catalyst.expressions.aggregate.Sum;
import org.apache.spark.sql.catalyst.plans.physical.Partitioning;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.datasources.PartitionedFile;
import org.apache.spark.sql.execution.python.HybridRowQueue;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.storage.BlockManagerId;
import org.apache.spark.ui.SparkUITab;
import org.jspecify.annotations.Nullable;
import scala.Function1;
import scala.Option;
import scala.Product2;
import scala.collection.immutable.Map;
import scala.collection.immutable.Seq;
import scala.reflect.ClassTag;
import scala.reflect.ClassTag$;
import scala.xml.Node;

/**
 * The calls into Spark whose form differs between versions. All other code is compiled against 4.1,
 * and links on each.
 */
public interface SparkApi {
  static SparkApi running() {
    class Loaded {
      static final SparkApi API = SparkVersion.running().api();
    }
    return Loaded.API;
  }

  /** A shuffle of rows, each under the number of its partition, with no sorting or combining. */
  record Shuffle(
      RDD<Product2<Object, InternalRow>> records,
      Partitioner partitioner,
      Serializer serializer,
      ShuffleWriteProcessor writer) {
    static final ClassTag<Object> KEY = ClassTag$.MODULE$.Object();
    static final ClassTag<InternalRow> ROW = ClassTag$.MODULE$.apply(InternalRow.class);
  }

  /** Whether each task of a shuffle must report a checksum of its rows, whatever their order. */
  boolean checksumsShuffles(SQLConf conf);

  /**
   * Spark acts on a changed checksum as its settings say, but leaves computing it to the writer.
   */
  ShuffleDependency<Object, InternalRow, InternalRow> dependency(Shuffle shuffle, SQLConf conf);

  MapStatus mapStatus(BlockManagerId location, long mapId, long[] sizes, long checksum);

  /** The expression that names each row's partition, if the partitioning has one. */
  Optional<Expression> givenPartition(Partitioning partitioning);

  /** The partitions of a union that claims this partitioning. */
  <T> RDD<T> union(SparkContext context, Seq<RDD<T>> inputs, Partitioning claimed);

  /** Whether Spark's own transition to rows can stand over this source of batches. */
  boolean takesTransition(SparkPlan source);

  void enqueue(HybridRowQueue queue, UnsafeRow row);

  UnsafeRow dequeue(HybridRowQueue queue);

  /** A context like the task's, with listeners and metrics of its own. */
  TaskContextImpl copyOf(TaskContext task, TaskMemoryManager memory);

  /** The value of a metadata column, such as the file's name. */
  @Nullable Object fileConstant(
      Attribute column,
      PartitionedFile file,
      Map<String, Function1<PartitionedFile, Object>> extractors);

  Expression addToTimestamp(Expression timestamp, Expression interval, Option<String> zone);

  @Reads({"evalContext", "evalMode"})
  scala.Enumeration.Value evalMode(Sum sum);

  /** A page of the UI, in Spark's frame. */
  Seq<Node> page(HttpServletRequest request, String title, Node content, SparkUITab tab);
}
