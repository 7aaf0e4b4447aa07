package dev.halley.exec;

import dev.halley.arrow.ColumnsToArrow;
import dev.halley.arrow.RowsToArrow;
import dev.halley.arrow.ToArrow;
import dev.halley.engine.Room;
import dev.halley.serde.Settings;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.apache.spark.TaskContext;
import org.apache.spark.rdd.InputFileBlockHolder;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.ColumnarToRowExec;
import org.apache.spark.sql.execution.RowToColumnarTransition;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.metric.SQLMetric;
import org.apache.spark.sql.execution.metric.SQLMetrics;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.apache.spark.util.TaskCompletionListener;
import org.jspecify.annotations.Nullable;

/**
 * Turns a Spark operator's rows, or its own kind of batches, into Arrow's for the native operators
 * above it.
 */
public final class HalleyRowToArrowExec extends HalleyTransition
    implements RowToColumnarTransition {
  private static final long serialVersionUID = 1;
  private static final String TIME = "conversionTime";

  public HalleyRowToArrowExec(SparkPlan child) {
    super(child);
  }

  @Override
  protected Map<String, SQLMetric> createMetrics() {
    Map<String, SQLMetric> metrics = super.createMetrics();
    metrics.put(
        TIME,
        SQLMetrics.createNanoTimingMetric(sparkContext(), EngineMetrics.CONVERSION_TITLE, -1));
    return metrics;
  }

  @Override
  public RDD<ColumnarBatch> doExecuteColumnar() {
    List<DataType> types = Scala.outputTypes(child());
    int batchSize = new Settings(conf()).get(Settings.BATCH_SIZE);
    SQLMetric time = longMetric(TIME);
    return EngineMetrics.countingRows(
        child().supportsRowBased()
            ? ofRows(child().execute(), types, batchSize, time)
            : Scala.mapPartitions(
                child().executeColumnar(),
                ColumnarBatch.class,
                batches ->
                    inTask(
                        new ColumnsToArrow(batches, types, batchSize, Room.current().batchBytes()),
                        time)),
        this);
  }

  /** Converts rows, and adds the nanoseconds that this takes to {@code time}. */
  public static RDD<ColumnarBatch> ofRows(
      RDD<InternalRow> rows, List<DataType> types, int batchSize, @Nullable SQLMetric time) {
    return Scala.mapPartitions(
        rows,
        ColumnarBatch.class,
        each -> inTask(new RowsToArrow(each, types, batchSize, Room.current().batchBytes()), time));
  }

  private static Iterator<ColumnarBatch> inTask(ToArrow batches, @Nullable SQLMetric time) {
    TaskCompletionListener finish =
        task -> {
          batches.close();
          if (time != null) {
            time.add(batches.nanoseconds());
          }
        };
    TaskContext.get().addTaskCompletionListener(finish);
    return new InOwnFile(batches);
  }

  @Override
  public RDD<InternalRow> doExecute() {
    return (child().supportsRowBased() ? child() : new ColumnarToRowExec(child())).execute();
  }

  @Override
  public boolean supportsColumnar() {
    return true;
  }

  @Override
  public SparkPlan withNewChildInternal(SparkPlan newChild) {
    return new HalleyRowToArrowExec(newChild);
  }

  /**
   * Spark keeps the name of the current file for the whole task. A join may read another scan
   * between two of these batches, so the name is put back before each.
   */
  private static final class InOwnFile implements Iterator<ColumnarBatch> {
    private final Iterator<ColumnarBatch> batches;
    private String file = "";
    private long start;
    private long length;

    InOwnFile(Iterator<ColumnarBatch> batches) {
      this.batches = batches;
    }

    @Override
    public boolean hasNext() {
      if (!file.isEmpty()) {
        InputFileBlockHolder.set(file, start, length);
      }
      boolean hasNext = batches.hasNext();
      file = InputFileBlockHolder.getInputFilePath().toString();
      start = InputFileBlockHolder.getStartOffset();
      length = InputFileBlockHolder.getLength();
      return hasNext;
    }

    @Override
    public ColumnarBatch next() {
      return batches.next();
    }
  }
}
