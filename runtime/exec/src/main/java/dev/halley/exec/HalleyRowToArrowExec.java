package dev.halley.exec;

import dev.halley.arrow.ColumnsToArrow;
import dev.halley.arrow.RowsToArrow;
import dev.halley.engine.Room;
import dev.halley.serde.Settings;
import java.util.Iterator;
import java.util.List;
import org.apache.arrow.util.AutoCloseables;
import org.apache.spark.TaskContext;
import org.apache.spark.rdd.InputFileBlockHolder;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.ColumnarToRowExec;
import org.apache.spark.sql.execution.RowToColumnarTransition;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.apache.spark.util.TaskCompletionListener;

/**
 * Turns a Spark operator's rows, or its own kind of batches, into Arrow's for the native operators
 * above it.
 */
public final class HalleyRowToArrowExec extends HalleyTransition
    implements RowToColumnarTransition {
  private static final long serialVersionUID = 1;

  public HalleyRowToArrowExec(SparkPlan child) {
    super(child);
  }

  @Override
  public RDD<ColumnarBatch> doExecuteColumnar() {
    List<DataType> types = Scala.outputTypes(child());
    int batchSize = new Settings(conf()).get(Settings.BATCH_SIZE);
    return EngineMetrics.countingRows(
        child().supportsRowBased()
            ? ofRows(child().execute(), types, batchSize)
            : Scala.mapPartitions(
                child().executeColumnar(),
                ColumnarBatch.class,
                batches ->
                    inTask(
                        new ColumnsToArrow(
                            batches, types, batchSize, Room.current().batchBytes()))),
        this);
  }

  public static RDD<ColumnarBatch> ofRows(
      RDD<InternalRow> rows, List<DataType> types, int batchSize) {
    return Scala.mapPartitions(
        rows,
        ColumnarBatch.class,
        each -> inTask(new RowsToArrow(each, types, batchSize, Room.current().batchBytes())));
  }

  private static <T extends Iterator<ColumnarBatch> & AutoCloseable> Iterator<ColumnarBatch> inTask(
      T batches) {
    TaskContext.get()
        .addTaskCompletionListener(
            (TaskCompletionListener) task -> AutoCloseables.closeNoChecked(batches));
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
