package dev.halley.exec;

import dev.halley.engine.Lazy;
import dev.halley.proto.BlockWriter;
import dev.halley.proto.PlanNode;
import dev.halley.proto.Values;
import dev.halley.serde.Operator;
import dev.halley.version.SparkApi;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.spark.FutureAction;
import org.apache.spark.MapOutputStatistics;
import org.apache.spark.ShuffleDependency;
import org.apache.spark.TaskContext;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.plans.physical.RangePartitioning;
import org.apache.spark.sql.execution.CoalescedPartitionSpec;
import org.apache.spark.sql.execution.ShufflePartitionSpec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.exchange.ShuffleExchangeExec;
import org.apache.spark.sql.execution.exchange.ShuffleExchangeLike;
import org.apache.spark.sql.execution.exchange.ShuffleOrigin;
import org.apache.spark.sql.execution.metric.SQLMetric;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.apache.spark.util.random.XORShiftRandom;
import org.jspecify.annotations.Nullable;
import scala.Option;
import scala.concurrent.ExecutionContext;
import scala.concurrent.Future;
import scala.concurrent.Promise;
import scala.runtime.BoxedUnit;

/** A shuffle of columnar blocks, on whichever shuffle manager Spark uses. */
public final class HalleyShuffleExchangeExec extends HalleyExchange<ShuffleExchangeExec>
    implements ShuffleExchangeLike {
  private static final long serialVersionUID = 1;
  private static final long BYTES_PER_TASK = 32 << 20;

  private final transient Lazy<ShuffleDependency<Object, InternalRow, InternalRow>> dependency =
      new Lazy<>(this::createDependency);
  private final transient Lazy<Future<MapOutputStatistics>> mapStage = new Lazy<>(this::submit);

  // The state that scalac would have mixed in from ShuffleExchangeLike.
  private final transient Lazy<Promise<MapOutputStatistics>> promise =
      new Lazy<>(
          ShuffleExchangeLike.super
              ::org$apache$spark$sql$execution$exchange$ShuffleExchangeLike$$promise);
  private final transient Lazy<java.util.concurrent.Future<Object>> trigger =
      new Lazy<>(
          ShuffleExchangeLike.super
              ::org$apache$spark$sql$execution$exchange$ShuffleExchangeLike$$triggerFuture);
  private final transient AtomicReference<Option<FutureAction<MapOutputStatistics>>> action =
      new AtomicReference<>(Option.empty());
  private transient boolean cancelled;

  public HalleyShuffleExchangeExec(ShuffleExchangeExec spark, @Nullable Operator operator) {
    super(spark, operator);
  }

  @Override
  HalleyShuffleExchangeExec rewrap(SparkPlan spark, @Nullable Operator operator) {
    return new HalleyShuffleExchangeExec((ShuffleExchangeExec) spark, operator);
  }

  @Override
  Map<String, SQLMetric> createMetrics() {
    return BlockShuffle.metrics(sparkContext());
  }

  private ShuffleDependency<Object, InternalRow, InternalRow> createDependency() {
    prepare();
    waitForSubqueries();
    List<PlanNode> steps = new ArrayList<>(operator().steps());
    PlanNode.Builder last = steps.remove(steps.size() - 1).toBuilder();
    if (outputPartitioning() instanceof RangePartitioning range) {
      List<Values> upper =
          RangeBounds.wouldBeMerged(this) ? List.of() : RangeBounds.sample(child(), range);
      last.getBlockWriterBuilder().setPartitions(upper.size() + 1);
      last.getBlockWriterBuilder().getRangeBuilder().addAllUpper(upper);
    }
    BlockWriter writer =
        last.getBlockWriterBuilder()
            .setSamples(true)
            .setChecksums(SparkApi.running().checksumsShuffles(conf()))
            .build();
    steps.add(last.build());
    RDD<Block> blocks = Pipeline.of(child(), false).then(this, operator(), steps, false).blocks();
    int partitions = writer.getPartitions();
    if (writer.hasRoundRobin()) {
      blocks = Scala.mapPartitions(blocks, Block.class, each -> turned(each, partitions));
    }
    boolean orderSensitive = writer.hasRoundRobin() && !writer.getRoundRobin().getSorted();
    return BlockShuffle.dependency(counted(blocks), partitions, orderSensitive, this);
  }

  /**
   * A round robin starts at the partition that Spark picks, so small tasks do not all fill
   * partition 0.
   */
  private static Iterator<Block> turned(Iterator<Block> blocks, int partitions) {
    int first = new XORShiftRandom(TaskContext.getPartitionId()).nextInt(partitions) + 1;
    return Scala.mapEach(blocks, block -> block.movedTo((first + block.partition()) % partitions));
  }

  @SuppressWarnings("NullAway") // Null statistics are how Spark says that there was no input.
  private Future<MapOutputStatistics> submit() {
    Runnable planned = RunningStages.startPlanning(sparkContext());
    try {
      if (numMappers() == 0) {
        return Future.successful(null);
      }
      Future<MapOutputStatistics> stage = sparkContext().submitMapStage(dependency.get());
      Runnable end = RunningStages.startJob(sparkContext());
      stage.onComplete(
          outcome -> {
            end.run();
            return BoxedUnit.UNIT;
          },
          ExecutionContext.parasitic$.MODULE$);
      return stage;
    } finally {
      planned.run();
    }
  }

  /** Spark calls this before it takes the lock that cancelling the stage needs too. */
  @Override
  @SuppressWarnings("UnsynchronizedOverridesSynchronized") // That lock is this node's.
  public void waitForSubqueries() {
    super.waitForSubqueries();
    if (child() instanceof HalleyDropUnmatchedExec drop) {
      drop.await();
    }
  }

  /** The blocks once more, in few tasks, and outside this node's metrics. */
  RDD<InternalRow> readAgain() {
    long partitions = numPartitions();
    long tasks = Math.min(partitions, longMetric(DATA_SIZE).value() / BYTES_PER_TASK + 1);
    var parts = new ShufflePartitionSpec[(int) tasks];
    Arrays.setAll(
        parts,
        task ->
            new CoalescedPartitionSpec(
                (int) (task * partitions / tasks),
                (int) ((task + 1) * partitions / tasks),
                Option.empty()));
    return new BlockReadRdd(dependency.get(), Scala.map(createMetrics()), parts);
  }

  @Override
  public RDD<ColumnarBatch> doExecuteColumnar() {
    return new BlockBatchRdd(new BlockReadRdd(dependency.get(), metrics()), this);
  }

  @Override
  public RDD<InternalRow> doExecute() {
    return new HalleyArrowToRowExec(this).execute();
  }

  @Override
  public RDD<?> getShuffleRDD(ShufflePartitionSpec[] partitions) {
    return new BlockBatchRdd(new BlockReadRdd(dependency.get(), metrics(), partitions), this);
  }

  @Override
  public Future<MapOutputStatistics> mapOutputStatisticsFuture() {
    return mapStage.get();
  }

  @Override
  public int numMappers() {
    return dependency.get().rdd().getNumPartitions();
  }

  @Override
  public int numPartitions() {
    return dependency.get().partitioner().numPartitions();
  }

  @Override
  public int shuffleId() {
    return dependency.get().shuffleId();
  }

  @Override
  public Option<Object> advisoryPartitionSize() {
    return spark.advisoryPartitionSize();
  }

  @Override
  public ShuffleOrigin shuffleOrigin() {
    return spark.shuffleOrigin();
  }

  @Override
  public Promise<MapOutputStatistics>
      org$apache$spark$sql$execution$exchange$ShuffleExchangeLike$$promise() {
    return promise.get();
  }

  @Override
  public java.util.concurrent.Future<Object>
      org$apache$spark$sql$execution$exchange$ShuffleExchangeLike$$triggerFuture() {
    return trigger.get();
  }

  @Override
  public AtomicReference<Option<FutureAction<MapOutputStatistics>>> futureAction() {
    return action;
  }

  /** Only the trait's initialiser calls this, and the field here is initialised already. */
  @Override
  public void org$apache$spark$sql$execution$exchange$ShuffleExchangeLike$_setter_$futureAction_$eq(
      AtomicReference<Option<FutureAction<MapOutputStatistics>>> initial) {}

  @Override
  public boolean org$apache$spark$sql$execution$exchange$ShuffleExchangeLike$$isCancelled() {
    return cancelled;
  }

  @Override
  public void org$apache$spark$sql$execution$exchange$ShuffleExchangeLike$$isCancelled_$eq(
      boolean value) {
    cancelled = value;
  }
}
