package dev.halley.exec;

import dev.halley.annotations.Reads;
import dev.halley.engine.EngineTask;
import dev.halley.engine.Lazy;
import dev.halley.engine.TaskInput;
import dev.halley.serde.Operator;
import dev.halley.serde.Settings;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.errors.QueryExecutionErrors;
import org.apache.spark.sql.execution.SQLExecution;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.exchange.BroadcastExchangeExec;
import org.apache.spark.sql.execution.exchange.BroadcastExchangeExec$;
import org.apache.spark.sql.execution.exchange.BroadcastExchangeLike;
import org.apache.spark.sql.execution.metric.SQLMetric;
import org.jspecify.annotations.Nullable;
import scala.Option;
import scala.concurrent.Promise;
import scala.runtime.BoxedUnit;

/**
 * Broadcasts columnar blocks. It also serves Spark's own readers, a join that reuses it or dynamic
 * partition pruning, by building Spark's relation from the same blocks when one asks.
 */
public final class HalleyBroadcastExchangeExec extends HalleyExchange<BroadcastExchangeExec>
    implements BroadcastExchangeLike {
  private static final long serialVersionUID = 1;

  private final UUID runId = UUID.randomUUID();
  private final transient Promise<Broadcast<Object>> completion = Promise.apply();
  private final transient Lazy<Future<Broadcast<Object>>> job = new Lazy<>(this::startJob);

  // The state that scalac would have mixed in from BroadcastExchangeLike.
  private final transient Lazy<Promise<BoxedUnit>> promise =
      new Lazy<>(
          BroadcastExchangeLike.super
              ::org$apache$spark$sql$execution$exchange$BroadcastExchangeLike$$promise);
  private final transient Lazy<Future<Object>> trigger =
      new Lazy<>(
          BroadcastExchangeLike.super
              ::org$apache$spark$sql$execution$exchange$BroadcastExchangeLike$$triggerFuture);

  @Reads("mode")
  public HalleyBroadcastExchangeExec(BroadcastExchangeExec spark, @Nullable Operator operator) {
    super(spark, operator);
  }

  /**
   * The broadcast blocks.
   *
   * @param id random, because Spark's own ids start again with each context in a JVM
   */
  record Shared(long id, Broadcast<byte[][]> blocks) {}

  @Override
  HalleyBroadcastExchangeExec rewrap(SparkPlan spark, @Nullable Operator operator) {
    return new HalleyBroadcastExchangeExec((BroadcastExchangeExec) spark, operator);
  }

  @Override
  Map<String, SQLMetric> createMetrics() {
    return EngineMetrics.common(sparkContext());
  }

  /** Waits for the broadcast. */
  @SuppressWarnings("unchecked") // It is what collect() made.
  Shared shared() {
    long timeout = conf().broadcastTimeout();
    try {
      Broadcast<?> blocks = job.get().get(timeout, TimeUnit.SECONDS);
      return new Shared(runId.getLeastSignificantBits(), (Broadcast<byte[][]>) blocks);
    } catch (TimeoutException e) {
      cancelBroadcastJob(Option.apply("The broadcast timed out."));
      throw Scala.rethrow(
          QueryExecutionErrors.executeBroadcastTimeoutError(timeout, Option.apply(e)));
    } catch (ExecutionException | InterruptedException e) {
      throw Scala.rethrow(e);
    }
  }

  private Future<Broadcast<Object>> startJob() {
    return SQLExecution.withThreadLocalCaptured(
        session(),
        BroadcastExchangeExec$.MODULE$.executionContext(),
        () -> {
          Runnable end = () -> {};
          try {
            if (child() instanceof HalleyDropUnmatchedExec drop) {
              drop.await();
            }
            end = RunningStages.startPlanning(sparkContext());
            Broadcast<Object> blocks = collect();
            completion.trySuccess(blocks);
            return blocks;
          } catch (Throwable e) {
            completion.tryFailure(e);
            throw e;
          } finally {
            end.run();
          }
        });
  }

  private Broadcast<Object> collect() {
    sparkContext().addJobTag(jobTag());
    sparkContext().setInterruptOnCancel(true);
    child().prepare();
    Pipeline pipeline =
        Pipeline.ofBroadcast(this).then(this, operator(), operator().steps(), false);
    byte[][] bytes = BroadcastBlocks.collect(counted(pipeline.blocks()));
    long size = longMetric(DATA_SIZE).value();
    long limit = new Settings(conf()).sparks("spark.sql.maxBroadcastTableSize", 8L << 30);
    if (size >= limit) {
      throw Scala.rethrow(
          QueryExecutionErrors.cannotBroadcastTableOverMaxTableBytesError(limit, size));
    }
    return BroadcastBlocks.broadcast(sparkContext(), bytes);
  }

  @Override
  @SuppressWarnings("unchecked") // The caller knows the mode, and so the relation's class.
  public <R> Broadcast<R> doExecuteBroadcast() {
    TaskInput blocks = TaskInput.ofBlocks(BroadcastBlocks.decompress(shared().blocks().value()));
    UnsafeProjection toUnsafe = UnsafeProjection.create(schema());
    List<InternalRow> rows = new ArrayList<>();
    try (EngineTask decoder =
        EngineTask.onDriver(BlockBatchRdd.decoding(Scala.outputTypes(this), conf()), blocks)) {
      decoder.forEachRemaining(
          batch ->
              batch.rowIterator().forEachRemaining(row -> rows.add(toUnsafe.apply(row).copy())));
    }
    Object relation = spark.mode().transform(rows.toArray(InternalRow[]::new));
    return (Broadcast<R>) sparkContext().broadcastInternal(relation, true, Scala.tag(Object.class));
  }

  @Override
  public RDD<InternalRow> doExecute() {
    throw Scala.rethrow(QueryExecutionErrors.executeCodePathUnsupportedError(nodeName()));
  }

  @Override
  public void doPrepare() {
    Future<?> unused = job.get();
  }

  /** The broadcast is made once, so its metrics are reported again for each run of the query. */
  @Override
  public void resetMetrics() {}

  @Override
  public Future<Broadcast<Object>> relationFuture() {
    return job.get();
  }

  @Override
  public scala.concurrent.Future<Broadcast<Object>> completionFuture() {
    return completion.future();
  }

  @Override
  public UUID runId() {
    return runId;
  }

  /** Only the trait's initialiser calls this, and the field here is initialised already. */
  @Override
  public void org$apache$spark$sql$execution$exchange$BroadcastExchangeLike$_setter_$runId_$eq(
      UUID initial) {}

  @Override
  public Promise<BoxedUnit>
      org$apache$spark$sql$execution$exchange$BroadcastExchangeLike$$promise() {
    return promise.get();
  }

  @Override
  public Future<Object>
      org$apache$spark$sql$execution$exchange$BroadcastExchangeLike$$triggerFuture() {
    return trigger.get();
  }
}
