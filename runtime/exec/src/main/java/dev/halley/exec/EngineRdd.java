package dev.halley.exec;

import static scala.jdk.javaapi.CollectionConverters.asJava;
import static scala.jdk.javaapi.CollectionConverters.asScala;

import dev.halley.engine.EnginePlan;
import dev.halley.engine.EngineTask;
import dev.halley.engine.TaskInput;
import java.io.Serializable;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.apache.spark.Partition;
import org.apache.spark.SparkContext;
import org.apache.spark.TaskContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.rdd.RDD;
import org.apache.spark.rdd.ZippedPartitionsBaseRDD;
import org.apache.spark.rdd.ZippedPartitionsPartition;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.halley.CollectableRdd;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import scala.Function2;
import scala.reflect.ClassTag;

/** Runs an engine plan over the matching partitions of its parents. */
final class EngineRdd extends ZippedPartitionsBaseRDD<ColumnarBatch> {
  private static final long serialVersionUID = 1;

  private final List<Feed> feeds;
  private final EnginePlan plan;

  EngineRdd(SparkContext context, List<RDD<?>> parents, List<Feed> feeds, EnginePlan plan) {
    super(context, Scala.seq(parents), false, Scala.tag(ColumnarBatch.class));
    this.feeds = List.copyOf(feeds);
    this.plan = plan;
  }

  /** This task's partition of each parent. */
  interface Parents {
    <T> Iterator<T> open(int parent);

    /** The partition's number. */
    int index();
  }

  /** Where one node of the plan gets its input, or the answers to its questions. */
  interface Feed extends Serializable {
    int leaf();

    TaskInput open(Parents parents);

    record Batches(int leaf, int parent) implements Feed {
      @Override
      public TaskInput open(Parents parents) {
        return TaskInput.ofBatches(parents.open(parent));
      }
    }

    record Blocks(int leaf, int parent) implements Feed {
      @Override
      public TaskInput open(Parents parents) {
        return TaskInput.ofBlocks(
            Scala.mapEach(parents.<InternalRow>open(parent), row -> row.getBinary(0)));
      }
    }

    record Leaf(int leaf, int parent) implements Feed {
      @Override
      public TaskInput open(Parents parents) {
        return parents.<TaskInput>open(parent).next();
      }
    }

    record Shared(int leaf, Broadcast<byte[][]> blocks) implements Feed {
      @Override
      public TaskInput open(Parents parents) {
        return TaskInput.ofBlocks(BroadcastBlocks.decompress(blocks.value()));
      }
    }
  }

  /** Spark's generated code reads the batches through this. */
  @Override
  public <U> RDD<U> mapPartitionsWithIndex(
      Function2<Object, scala.collection.Iterator<ColumnarBatch>, scala.collection.Iterator<U>>
          mapper,
      boolean preservesPartitioning,
      ClassTag<U> type) {
    return CollectableRdd.mapWithIndex(this, mapper, preservesPartitioning, type);
  }

  @Override
  public scala.collection.Iterator<ColumnarBatch> compute(Partition split, TaskContext context) {
    Parents parents =
        new Parents() {
          @Override
          @SuppressWarnings("unchecked") // Each feed was made for its parent's element type.
          public <T> Iterator<T> open(int parent) {
            Partition partition = ((ZippedPartitionsPartition) split).partitions().apply(parent);
            return asJava(((RDD<T>) rdds().apply(parent)).iterator(partition, context));
          }

          @Override
          public int index() {
            return split.index();
          }
        };
    Map<Integer, TaskInput> inputs = new HashMap<>();
    feeds.forEach(feed -> inputs.put(feed.leaf(), feed.open(parents)));
    boolean onlyDecodes = plan.metrics().size() == 1;
    if (onlyDecodes && inputs.values().stream().anyMatch(TaskInput::isEmpty)) {
      return asScala(Collections.emptyIterator());
    }
    // The partition of this RDD, not of the task: under a union or a coalesce they differ, and
    // Spark seeds nondeterministic expressions with the former.
    return asScala(EngineTask.start(plan, split.index(), inputs, context));
  }
}
