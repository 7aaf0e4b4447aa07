package dev.halley.exec.python;

import static scala.jdk.javaapi.CollectionConverters.asJava;
import static scala.jdk.javaapi.CollectionConverters.asScala;

import dev.halley.arrow.ArrowBatches;
import dev.halley.arrow.RowsToArrow;
import dev.halley.engine.Blocks;
import dev.halley.engine.Room;
import dev.halley.exec.BlockBatchRdd;
import dev.halley.version.SparkApi;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.codegen.UnsafeRowWriter;
import org.apache.spark.sql.execution.metric.SQLMetric;
import org.apache.spark.sql.execution.python.HybridRowQueue;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.apache.spark.util.TaskCompletionListener;
import org.jspecify.annotations.Nullable;

/**
 * Joins what Python answers to the rows that it was asked about. A function may read any number of
 * batches before it answers, so they wait as blocks in Spark's queue, which spills.
 */
final class Results implements Iterator<InternalRow> {
  private final int width;
  private final Blocks kept;
  private final Blocks added;
  private final SQLMetric count;
  private final HybridRowQueue waiting;
  private final UnsafeRowWriter entry = new UnsafeRowWriter(1);
  private final Iterator<InternalRow> answers;
  private final RowsToArrow batches;

  /** The rest of a block whose first rows have been answered. */
  private byte @Nullable [] rest;

  /**
   * @param input batches of the {@code width} columns that are kept, and then the arguments
   */
  Results(
      Iterator<ColumnarBatch> input,
      List<DataType> output,
      int width,
      UnaryOperator<Iterator<InternalRow>> python,
      SQLMetric count) {
    this.width = width;
    this.count = count;
    List<DataType> results = output.subList(width, output.size());
    kept = new Blocks(output.subList(0, width));
    added = new Blocks(results);
    TaskContext task = TaskContext.get();
    waiting = HybridRowQueue.apply(task.taskMemoryManager(), 1);
    task.addTaskCompletionListener((TaskCompletionListener) ended -> waiting.close());
    answers = python.apply(asJava(asScala(input).flatMap(batch -> asScala(ask(batch)))));
    batches = new RowsToArrow(answers, results, Integer.MAX_VALUE, Room.current().batchBytes());
    task.addTaskCompletionListener((TaskCompletionListener) ended -> batches.close());
  }

  /** Sets the batch's own columns aside, and shows its arguments in place. */
  private Iterator<InternalRow> ask(ColumnarBatch batch) {
    int rows = batch.numRows();
    if (rows > 0) {
      entry.reset();
      entry.write(0, Blocks.sideBySide(rows, kept.ofColumns(select(batch, 0, width), rows)));
      SparkApi.running().enqueue(waiting, entry.getRow());
    }
    return select(batch, width, batch.numCols()).rowIterator();
  }

  private static ColumnarBatch select(ColumnarBatch batch, int from, int to) {
    return ArrowBatches.select(batch, IntStream.range(from, to).boxed().toList());
  }

  @Override
  public boolean hasNext() {
    return rest != null || answers.hasNext();
  }

  @Override
  public InternalRow next() {
    if (!hasNext()) {
      throw new NoSuchElementException();
    }
    byte[] asked = rest == null ? SparkApi.running().dequeue(waiting).getBinary(0) : rest;
    rest = null;
    batches.askFor(Blocks.rowsOf(asked));
    ColumnarBatch answered = batches.next();
    int rows = answered.numRows();
    if (rows < Blocks.rowsOf(asked)) {
      List<byte[]> parts = kept.split(asked, rows);
      asked = parts.get(0);
      rest = parts.get(1);
    }
    List<byte[]> columns = new ArrayList<>(added.ofColumns(answered, rows));
    columns.add(0, asked);
    count.add(rows);
    return BlockBatchRdd.row(Blocks.sideBySide(rows, columns));
  }
}
