package dev.halley.exec.scan;

import dev.halley.arrow.RowsToArrow;
import dev.halley.engine.Room;
import dev.halley.serde.Settings;
import dev.halley.version.SparkApi;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import org.apache.spark.TaskContext;
import org.apache.spark.TaskContext$;
import org.apache.spark.TaskContextImpl;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;
import scala.Option;

/**
 * One file that Spark reads for the engine.
 *
 * <p>Spark's readers leave themselves with their task, to be closed at its end, and a task may have
 * thousands of files. So each is read in a copy of the task's context, which ends with the file.
 */
final class HandedOverFile implements AutoCloseable {
  private final TaskContext task;
  private final TaskContextImpl own;
  private final RowsToArrow batches;

  HandedOverFile(
      Function<TaskContext, Iterator<InternalRow>> reader,
      List<DataType> output,
      TaskContext task) {
    this.task = task;
    own = SparkApi.running().copyOf(task, task.taskMemoryManager());
    batches =
        new RowsToArrow(
            reader.apply(own),
            output,
            new Settings(SQLConf.get()).get(Settings.BATCH_SIZE),
            Room.current().batchBytes());
  }

  /** Null at the end. */
  @Nullable ColumnarBatch nextBatch() {
    TaskContext$.MODULE$.setTaskContext(own);
    try {
      return batches.hasNext() ? batches.next() : null;
    } finally {
      TaskContext$.MODULE$.setTaskContext(task);
    }
  }

  /** Adds the bytes that Spark read to the task's metrics. The engine has counted the rows. */
  @Override
  public void close() {
    batches.close();
    own.markTaskCompleted(Option.empty());
    task.taskMetrics().inputMetrics().incBytesRead(own.taskMetrics().inputMetrics().bytesRead());
  }
}
