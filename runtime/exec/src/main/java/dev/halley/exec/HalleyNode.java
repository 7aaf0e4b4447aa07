package dev.halley.exec;

import dev.halley.serde.Operator;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.AttributeSet;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.catalyst.plans.physical.Distribution;
import org.apache.spark.sql.catalyst.plans.physical.Partitioning;
import org.apache.spark.sql.connector.read.streaming.SparkDataStream;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.StreamSourceAwareSparkPlan;
import org.apache.spark.sql.execution.metric.SQLMetric;
import org.json4s.JValue;
import org.jspecify.annotations.Nullable;
import scala.Option;
import scala.Tuple2;
import scala.collection.immutable.IndexedSeq;
import scala.collection.immutable.Seq;

/**
 * A transparent wrapper around one of Spark's operators. Its children, expressions, output,
 * partitioning, ordering and equality are all that operator's, so Spark's rules see the plan they
 * know, and exchange reuse compares every field that Spark would.
 */
public abstract class HalleyNode extends SparkPlan
    implements HalleyExec, StreamSourceAwareSparkPlan {
  private static final long serialVersionUID = 1;

  private final SparkPlan spark;

  /** Null on an executor, where a plan may be copied and compared but is never run. */
  private final transient @Nullable Operator operator;

  private scala.collection.immutable.@Nullable Map<String, SQLMetric> metrics;

  protected HalleyNode(SparkPlan spark, @Nullable Operator operator) {
    this.spark = spark;
    this.operator = operator;
  }

  /** A node of this class for a copy of the Spark operator. */
  protected abstract HalleyNode rewrap(SparkPlan spark, @Nullable Operator operator);

  /** The node's SQL metrics. Those that {@link EngineMetrics} names are fed by the engine. */
  protected Map<String, SQLMetric> createMetrics() {
    return new HashMap<>(EngineMetrics.common(sparkContext()));
  }

  protected final Operator operator() {
    return Objects.requireNonNull(operator, "a plan runs only on the driver");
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
      metrics = Scala.map(all);
    }
    return metrics;
  }

  /** A streaming query's progress finds each source's rows by this. */
  @Override
  public final Option<SparkDataStream> getStream() {
    return spark instanceof StreamSourceAwareSparkPlan source ? source.getStream() : Option.empty();
  }

  @Override
  public boolean supportsColumnar() {
    return true;
  }

  @Override
  public RDD<InternalRow> doExecute() {
    return new HalleyArrowToRowExec(this).execute();
  }

  @Override
  public final Seq<Attribute> output() {
    return spark.output();
  }

  @Override
  public final AttributeSet producedAttributes() {
    return spark.producedAttributes();
  }

  @Override
  public final Partitioning outputPartitioning() {
    return spark.outputPartitioning();
  }

  @Override
  public final Seq<SortOrder> outputOrdering() {
    return spark.outputOrdering();
  }

  @Override
  public final Seq<Distribution> requiredChildDistribution() {
    return spark.requiredChildDistribution();
  }

  @Override
  public final Seq<Seq<SortOrder>> requiredChildOrdering() {
    return spark.requiredChildOrdering();
  }

  @Override
  public final Seq<SparkPlan> children() {
    return spark.children();
  }

  @Override
  public final SparkPlan withNewChildrenInternal(IndexedSeq<SparkPlan> children) {
    return rewrap(spark.withNewChildren(children), operator);
  }

  @Override
  public final SparkPlan makeCopy(Object[] arguments) {
    return copyOf(spark.makeCopy(arguments));
  }

  @Override
  public final SparkPlan clone() {
    return copyOf((SparkPlan) spark.clone());
  }

  @Override
  public final SparkPlan doCanonicalize() {
    return rewrap(spark.canonicalized(), operator);
  }

  private SparkPlan copyOf(SparkPlan changed) {
    return Scala.withTagsOf(this, rewrap(changed, operator));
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
    return other instanceof HalleyNode;
  }

  @Override
  public final boolean equals(@Nullable Object other) {
    return other instanceof HalleyNode node && spark.equals(node.spark);
  }

  @Override
  public final int hashCode() {
    return spark.hashCode();
  }

  @Override
  public final String nodeName() {
    return NodeText.name(spark);
  }

  @Override
  public String simpleString(int maxFields) {
    return NodeText.line(spark, maxFields);
  }

  @Override
  public String verboseStringWithOperatorId() {
    return NodeText.details(this, spark);
  }
}
