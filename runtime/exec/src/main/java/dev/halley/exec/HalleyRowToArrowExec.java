package dev.halley.exec;

import static scala.jdk.javaapi.CollectionConverters.asJava;
import static scala.jdk.javaapi.CollectionConverters.asScala;

import dev.halley.arrow.RowsToArrow;
import dev.halley.engine.Room;
import dev.halley.serde.Settings;
import java.util.Iterator;
import java.util.List;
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
    RDD<ColumnarBatch> batches =
        Scala.mapPartitions(rows(), ColumnarBatch.class, rows -> convert(rows, types, batchSize));
    return EngineMetrics.countingRows(batches, this);
  }

  /** A row of a batch is only a view, so its values go straight from column to column. */
  private RDD<InternalRow> rows() {
    if (child().supportsRowBased()) {
      return child().execute();
    }
    return Scala.mapPartitions(
        child().executeColumnar(),
        InternalRow.class,
        batches -> asJava(asScala(batches).flatMap(batch -> asScala(batch.rowIterator()))));
  }

  private static Iterator<ColumnarBatch> convert(
      Iterator<InternalRow> rows, List<DataType> types, int batchSize) {
    RowsToArrow batches = new RowsToArrow(rows, types, batchSize, Room.current().batchBytes());
    TaskContext.get().addTaskCompletionListener((TaskCompletionListener) task -> batches.close());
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
