package dev.halley.version;

import org.apache.spark.SparkContext;
import org.apache.spark.SparkEnv;
import org.apache.spark.TaskContext;
import org.apache.spark.TaskContextImpl;
import org.apache.spark.executor.TaskMetrics;
import org.apache.spark.memory.TaskMemoryManager;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.plans.physical.KeyedPartitioning;
import org.apache.spark.sql.catalyst.plans.physical.Partitioning;
import org.apache.spark.sql.catalyst.plans.physical.UnknownPartitioning;
import scala.collection.immutable.Seq;

final class Spark43 extends Spark42 {
  @Override
  public TaskContextImpl copyOf(TaskContext task, TaskMemoryManager memory) {
    return new TaskContextImpl(
        task.stageId(),
        task.stageAttemptNumber(),
        task.partitionId(),
        task.taskAttemptId(),
        task.attemptNumber(),
        task.numPartitions(),
        memory,
        task.getLocalProperties(),
        SparkEnv.get().metricsSystem(),
        new TaskMetrics(),
        task.cpuAmount(),
        task.resources());
  }

  /** A union of inputs that a data source has grouped by key lists their partitions in turn. */
  @Override
  public <T> RDD<T> union(SparkContext context, Seq<RDD<T>> inputs, Partitioning claimed) {
    return super.union(
        context,
        inputs,
        claimed instanceof KeyedPartitioning ? new UnknownPartitioning(0) : claimed);
  }
}
