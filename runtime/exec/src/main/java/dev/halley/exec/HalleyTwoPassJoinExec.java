package dev.halley.exec;

import dev.halley.proto.Expression;
import dev.halley.proto.Join;
import dev.halley.proto.PlanNode;
import dev.halley.serde.Operator;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;

/**
 * A nested-loop join that keeps broadcast rows by whether they match in any task. One pass over the
 * streamed side marks those rows, and an outer join makes its pairs in another. The partitions are
 * Spark's, because a sample or a random value above depends on them.
 */
public final class HalleyTwoPassJoinExec extends HalleyNode {
  private static final long serialVersionUID = 1;

  public HalleyTwoPassJoinExec(SparkPlan spark, @Nullable Operator operator) {
    super(spark, operator);
  }

  @Override
  protected HalleyNode rewrap(SparkPlan spark, @Nullable Operator operator) {
    return new HalleyTwoPassJoinExec(spark, operator);
  }

  @Override
  public RDD<ColumnarBatch> doExecuteColumnar() {
    BroadcastRows alone = new BroadcastRows(this, join(), broadcast());
    RDD<ColumnarBatch> batches =
        switch (join().getKind()) {
          case LEFT_SEMI, LEFT_ANTI ->
              join().hasCondition() ? spread(alone, markedAnywhere()) : allOrNone(alone);
          case EXISTENCE -> spread(alone, markedAnywhere());
          default -> pairs().union(unmatched(alone));
        };
    return EngineMetrics.countingRows(batches, this);
  }

  private Join join() {
    return operator().steps().get(0).getJoin();
  }

  private SparkPlan broadcast() {
    return children().apply(join().getBuildLeft() ? 0 : 1);
  }

  private SparkPlan streamed() {
    return children().apply(join().getBuildLeft() ? 1 : 0);
  }

  /** The output of an outer join, but for the broadcast rows without a match. */
  private RDD<ColumnarBatch> pairs() {
    Join.Kind keepsStreamed = join().getBuildLeft() ? Join.Kind.RIGHT_OUTER : Join.Kind.LEFT_OUTER;
    Join.Kind kind = join().getKind() == Join.Kind.FULL_OUTER ? keepsStreamed : Join.Kind.INNER;
    PlanNode.Builder step =
        PlanNode.newBuilder()
            .setJoin(join().toBuilder().setKind(kind))
            .setOrderMatters(PlanTags.isOrderSeen(this));
    return Pipeline.ofStep(this, step, Scala.list(children()), Scala.outputTypes(this)).batches();
  }

  /** Those rows, in a partition of their own. */
  private RDD<ColumnarBatch> unmatched(BroadcastRows alone) {
    RDD<byte[]> marks = marks();
    return Scala.mapPartitions(
        marks.repartition(1, marks.repartition$default$2(1)),
        ColumnarBatch.class,
        all -> alone.read(merged(all), 0, Integer.MAX_VALUE));
  }

  /** Without a condition, one streamed row matches every broadcast row. */
  private RDD<ColumnarBatch> allOrNone(BroadcastRows alone) {
    boolean hasMatch = new HalleyArrowToRowExec(streamed()).executeTake(1).length > 0;
    if (hasMatch != (join().getKind() == Join.Kind.LEFT_SEMI)) {
      return sparkContext().emptyRDD(Scala.tag(ColumnarBatch.class));
    }
    BitSet matched = new BitSet();
    matched.set(0, hasMatch ? alone.size() : 0);
    return spread(alone, matched);
  }

  /** The rows that are kept, in even shares over the default number of partitions. */
  private RDD<ColumnarBatch> spread(BroadcastRows alone, BitSet matched) {
    long rows = alone.countKept(matched);
    int parts = sparkContext().defaultParallelism();
    return Scala.mapPartitionsWithIndex(
        Scala.emptyPartitions(sparkContext(), parts, Object.class),
        ColumnarBatch.class,
        (part, nothing) ->
            alone.read(matched, (int) (part * rows / parts), (int) ((part + 1) * rows / parts)));
  }

  private BitSet markedAnywhere() {
    return merged(Arrays.asList(Scala.collectBytes(marks())).iterator());
  }

  /** For each streamed partition, the broadcast rows that have a match there, as bits. */
  private RDD<byte[]> marks() {
    Join.Builder test = join().toBuilder().setKind(Join.Kind.EXISTENCE).setBuildLeft(true);
    if (test.hasCondition() && !join().getBuildLeft()) {
      test.setCondition(withSidesSwapped(test.getCondition()));
    }
    List<DataType> types = new ArrayList<>(Scala.outputTypes(broadcast()));
    types.add(DataTypes.BooleanType);
    Pipeline flags =
        Pipeline.ofStep(
                this, PlanNode.newBuilder().setJoin(test), List.of(broadcast(), streamed()), types)
            .keepingLastColumn();
    return Scala.mapPartitions(
        flags.batches(), byte[].class, batches -> List.of(bitsOf(batches)).iterator());
  }

  private Expression withSidesSwapped(Expression condition) {
    int left = children().head().output().size();
    int right = children().last().output().size();
    return WireColumns.replace(
        condition,
        read -> WireColumns.column((read.getColumn() + right) % (left + right), read.getType()));
  }

  private static byte[] bitsOf(Iterator<ColumnarBatch> flags) {
    BitSet bits = new BitSet();
    for (int next = 0; flags.hasNext(); ) {
      ColumnarBatch batch = flags.next();
      for (int row = 0; row < batch.numRows(); row++) {
        bits.set(next++, batch.column(0).getBoolean(row));
      }
    }
    return bits.toByteArray();
  }

  private static BitSet merged(Iterator<byte[]> marks) {
    BitSet all = new BitSet();
    marks.forEachRemaining(bits -> all.or(BitSet.valueOf(bits)));
    return all;
  }
}
