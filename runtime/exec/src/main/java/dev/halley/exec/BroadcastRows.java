package dev.halley.exec;

import static scala.jdk.javaapi.CollectionConverters.asJava;
import static scala.jdk.javaapi.CollectionConverters.asScala;

import dev.halley.arrow.RowsToArrow;
import dev.halley.engine.Blocks;
import dev.halley.engine.EnginePlan;
import dev.halley.engine.EngineTask;
import dev.halley.engine.Room;
import dev.halley.engine.TaskInput;
import dev.halley.proto.Join;
import dev.halley.serde.Settings;
import java.io.Serializable;
import java.util.BitSet;
import java.util.Iterator;
import java.util.Map;
import java.util.PrimitiveIterator;
import java.util.stream.IntStream;
import org.apache.spark.TaskContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.JoinedRow;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.apache.spark.util.TaskCompletionListener;

/** The broadcast rows that a join gives alone, once it knows which have a match in any task. */
final class BroadcastRows implements Serializable {
  private static final long serialVersionUID = 1;

  private final Broadcast<byte[][]> blocks;
  private final EnginePlan decoder;
  private final Join.Kind kind;
  private final boolean isLeft;
  private final TypeList output;
  private final int batchSize;

  BroadcastRows(SparkPlan owner, Join join, SparkPlan broadcast) {
    blocks = ((HalleyBroadcastExchangeExec) PlanNodes.operatorOf(broadcast)).shared().blocks();
    decoder = BlockBatchRdd.decoding(Scala.outputTypes(broadcast), broadcast.conf());
    kind = join.getKind();
    isLeft = join.getBuildLeft();
    output = new TypeList(Scala.outputTypes(owner));
    batchSize = new Settings(owner.conf()).get(Settings.BATCH_SIZE);
  }

  /** The number of rows in the broadcast. */
  int size() {
    int rows = 0;
    for (Iterator<byte[]> each = BroadcastBlocks.decompress(blocks.value()); each.hasNext(); ) {
      rows += Blocks.rowsOf(each.next());
    }
    return rows;
  }

  /** How many of them go out. */
  int countKept(BitSet matched) {
    return (int) IntStream.range(0, size()).filter(row -> isKept(matched.get(row))).count();
  }

  /** The rows that go out, from the one numbered {@code from} among them up to {@code until}. */
  Iterator<ColumnarBatch> read(BitSet matched, int from, int until) {
    TaskContext task = TaskContext.get();
    TaskInput input = TaskInput.ofBlocks(BroadcastBlocks.decompress(blocks.value()));
    GenericInternalRow rest = new GenericInternalRow(output.size() - decoder.output().size());
    JoinedRow joined = new JoinedRow();
    PrimitiveIterator.OfInt numbers = IntStream.iterate(0, row -> row + 1).iterator();
    scala.collection.Iterator<InternalRow> rows =
        asScala((Iterator<ColumnarBatch>) EngineTask.start(decoder, 0, Map.of(0, input), task))
            .<InternalRow>flatMap(batch -> asScala(batch.rowIterator()))
            .filter(
                row -> {
                  boolean hasMatch = matched.get(numbers.nextInt());
                  if (kind == Join.Kind.EXISTENCE) {
                    rest.setBoolean(0, hasMatch);
                  }
                  return isKept(hasMatch);
                })
            .slice(from, until)
            .map(row -> isLeft ? joined.apply(row, rest) : joined.apply(rest, row));
    RowsToArrow batches =
        new RowsToArrow(asJava(rows), output, batchSize, Room.current().batchBytes());
    task.addTaskCompletionListener((TaskCompletionListener) ended -> batches.close());
    return batches;
  }

  private boolean isKept(boolean hasMatch) {
    return kind == Join.Kind.EXISTENCE || hasMatch == (kind == Join.Kind.LEFT_SEMI);
  }
}
