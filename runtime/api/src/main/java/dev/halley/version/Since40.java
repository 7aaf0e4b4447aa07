package dev.halley.version;

import jakarta.servlet.http.HttpServletRequest;
import org.apache.spark.SparkEnv;
import org.apache.spark.TaskContext;
import org.apache.spark.TaskContextImpl;
import org.apache.spark.executor.TaskMetrics;
import org.apache.spark.memory.TaskMemoryManager;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.execution.datasources.FileFormat$;
import org.apache.spark.sql.execution.datasources.PartitionedFile;
import org.apache.spark.ui.SparkUITab;
import org.apache.spark.ui.UIUtils;
import org.jspecify.annotations.Nullable;
import scala.Function1;
import scala.Option;
import scala.collection.immutable.Map;
import scala.collection.immutable.Seq;
import scala.xml.Node;

/** The calls that Spark 4.0 and 4.1 share. */
abstract class Since40 implements SparkApi {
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
        task.cpus(),
        task.resources());
  }

  @Override
  public @Nullable Object fileConstant(
      Attribute column,
      PartitionedFile file,
      Map<String, Function1<PartitionedFile, Object>> extractors) {
    return FileFormat$.MODULE$
        .getFileConstantMetadataColumnValue(column.name(), file, extractors)
        .value();
  }

  @Override
  public Seq<Node> page(HttpServletRequest request, String title, Node content, SparkUITab tab) {
    return UIUtils.headerSparkPage(
        request, title, () -> content, tab, Option.empty(), false, false);
  }
}
