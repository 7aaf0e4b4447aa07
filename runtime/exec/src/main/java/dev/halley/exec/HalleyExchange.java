package dev.halley.exec;

import dev.halley.serde.Operator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.plans.logical.Statistics;
import org.apache.spark.sql.catalyst.plans.physical.Partitioning;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.exchange.Exchange;
import org.apache.spark.sql.execution.metric.SQLMetric;
import org.apache.spark.sql.execution.metric.SQLMetrics;
import org.json4s.JValue;
import org.jspecify.annotations.Nullable;
import scala.Option;
import scala.Tuple2;
import scala.math.BigInt;

/**
 * What {@link HalleyNode} is to other operators. Adaptive execution and exchange reuse need a real
 * {@code Exchange}, which is a class, so the two cannot share a base.
 */
abstract class HalleyExchange<T extends SparkPlan> extends Exchange implements HalleyExec {
  private static final long serialVersionUID = 1;
  static final String DATA_SIZE = "dataSize";

  final T spark;
  private final transient @Nullable Operator operator;
  private scala.collection.immutable.@Nullable Map<String, SQLMetric> metrics;

  HalleyExchange(T spark, @Nullable Operator operator) {
    this.spark = spark;
    this.operator = operator;
  }

  abstract HalleyExchange<T> rewrap(SparkPlan spark, @Nullable Operator operator);

  abstract Map<String, SQLMetric> createMetrics();

  final Operator operator() {
    return Objects.requireNonNull(operator, "a plan runs only on the driver");
  }

  /** Counts the rows and bytes of the blocks as they pass. */
  final RDD<Block> counted(RDD<Block> blocks) {
    SQLMetric rows = longMetric(EngineMetrics.ROWS);
    SQLMetric size = longMetric(DATA_SIZE);

    return Scala.mapPartitions(
        blocks,
        Block.class,
        partition ->
            Scala.mapEach(
                partition,
                block -> {
                  rows.add(block.rows());
                  size.add(block.rowBytes());
                  return block;
                }));
  }

  /**
   * Counts rows, not blocks, because adaptive execution removes limits and joins by this number.
   */
  public final Statistics runtimeStatistics() {
    return new Statistics(
        BigInt.apply(longMetric(DATA_SIZE).value()),
        Option.apply(BigInt.apply(longMetric(EngineMetrics.ROWS).value())),
        Statistics.apply$default$3(),
        Statistics.apply$default$4());
  }

  @Override
  public final SparkPlan sparkNode() {
    return spark;
  }

  @Override
  public final synchronized scala.collection.immutable.Map<String, SQLMetric> metrics() {
    if (metrics == null) {
      Map<String, SQLMetric> all = EngineMetrics.dispatchTimes(this);
      all.putAll(createMetrics());
      all.put(DATA_SIZE, SQLMetrics.createSizeMetric(sparkContext(), "data size", -1));
      metrics = Scala.map(all);
    }
    return metrics;
  }

  @Override
  public final boolean supportsColumnar() {
    return true;
  }

  /** Without this, Spark puts a transition on top, and adaptive execution refuses that stage. */
  @Override
  public final boolean supportsRowBased() {
    return true;
  }

  @Override
  public final SparkPlan child() {
    return spark.children().head();
  }

  @Override
  public final Partitioning outputPartitioning() {
    return spark.outputPartitioning();
  }

  @Override
  public final SparkPlan withNewChildInternal(SparkPlan child) {
    return rewrap(spark.withNewChildren(Scala.seq(List.of(child))), operator);
  }

  @Override
  public final SparkPlan makeCopy(Object[] arguments) {
    return Scala.withTagsOf(this, rewrap(spark.makeCopy(arguments), operator));
  }

  @Override
  public final SparkPlan clone() {
    return Scala.withTagsOf(this, rewrap((SparkPlan) spark.clone(), operator));
  }

  @Override
  public final SparkPlan doCanonicalize() {
    return rewrap(spark.canonicalized(), operator);
  }

  @Override
  public final int productArity() {
    return spark.productArity();
  }

  @Override
  public final Object productElement(int index) {
    return spark.productElement(index);
  }

  @Override
  public final scala.collection.immutable.List<Tuple2<String, JValue>> jsonFields() {
    return spark.jsonFields();
  }

  @Override
  public final boolean canEqual(Object other) {
    return other instanceof HalleyExchange;
  }

  @Override
  public final boolean equals(@Nullable Object other) {
    return other instanceof HalleyExchange<?> exchange && spark.equals(exchange.spark);
  }

  @Override
  public final int hashCode() {
    return spark.hashCode();
  }

  @Override
  public final String nodeName() {
    return NodeText.name(spark);
  }
}
