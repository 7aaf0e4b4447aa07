package dev.halley.exec;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.metric.SQLMetric;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import scala.collection.immutable.Seq;

/**
 * Stands below an exchange, which then waits for the other side of its join and drops the rows that
 * have no match there. It may also pass every row on.
 *
 * <p>It equals only its own copies. So Spark never gives another reader these rows, or a broadcast
 * of them.
 */
public final class HalleyDropUnmatchedExec extends HalleyTransition {
  private static final long serialVersionUID = 1;

  private static final long POLL_MILLIS = 20;

  /** Longer than adaptive execution usually takes to start the next stages. */
  private static final int IDLE_POLLS = 15;

  private final transient CompletableFuture<Optional<PartnerKeys>> keys;

  /** All copies share {@code keys}. */
  public HalleyDropUnmatchedExec(SparkPlan child, CompletableFuture<Optional<PartnerKeys>> keys) {
    super(child);
    this.keys = keys;
  }

  public boolean isWaiting() {
    return !keys.isDone();
  }

  /** Lets the exchange start. Only the first call counts. */
  public void release(Optional<PartnerKeys> found) {
    keys.complete(found);
  }

  /**
   * The planner releases it when a stage ends. If none is running, as after a failure or when the
   * other side was reused, nothing more will come.
   */
  Optional<PartnerKeys> await() {
    int idle = RunningStages.areCounted(sparkContext()) ? 0 : IDLE_POLLS;
    while (idle < IDLE_POLLS) {
      try {
        return keys.get(POLL_MILLIS, TimeUnit.MILLISECONDS);
      } catch (TimeoutException e) {
        idle = RunningStages.exist(sparkContext()) ? 0 : idle + 1;
      } catch (ExecutionException | InterruptedException e) {
        throw Scala.rethrow(e);
      }
    }
    release(Optional.empty());
    return keys.join();
  }

  @Override
  protected Map<String, SQLMetric> createMetrics() {
    Map<String, SQLMetric> metrics = new HashMap<>(EngineMetrics.common(sparkContext()));
    metrics.keySet().retainAll(List.of(EngineMetrics.TIME));
    return metrics;
  }

  @Override
  public boolean supportsColumnar() {
    return child().supportsColumnar();
  }

  @Override
  public RDD<ColumnarBatch> doExecuteColumnar() {
    return child().executeColumnar();
  }

  @Override
  public RDD<InternalRow> doExecute() {
    return child().execute();
  }

  @Override
  public SparkPlan withNewChildInternal(SparkPlan newChild) {
    return new HalleyDropUnmatchedExec(newChild, keys);
  }

  @Override
  public Seq<Object> otherCopyArgs() {
    return Scala.seq(List.of(keys));
  }

  @Override
  @SuppressWarnings("ReferenceEquality") // Copies are known by it.
  public boolean canEqual(Object other) {
    return other instanceof HalleyDropUnmatchedExec drop && drop.keys == keys;
  }
}
