package dev.halley.arrow;

import dev.halley.serde.Reason;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.SparkConf;
import org.apache.spark.serializer.JavaSerializer;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.execution.metric.SQLMetric;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.util.Utils;
import org.jspecify.annotations.Nullable;
import scala.reflect.ClassTag;

/**
 * One dispatched expression, on its way to the tasks. It travels as bytes, because lambdas and
 * nondeterministic expressions keep state in their nodes, and each evaluator needs its own.
 */
public final class DispatchSite implements Serializable {
  private static final long serialVersionUID = 1;
  private static final JavaSerializer SERIALIZER = new JavaSerializer(new SparkConf(false));
  private static final ClassTag<Expression> TAG = ClassTag.apply(Expression.class);

  private final String function;
  private final byte[] expression;
  private final DataType[] inputTypes;
  private final DataType resultType;
  private final HashMap<Long, @Nullable Object> subqueries = new HashMap<>();
  private @Nullable SQLMetric time;

  DispatchSite(Expression bound, List<DataType> inputTypes) {
    ByteBuffer bytes = SERIALIZER.newInstance().serialize(Trees.withColumnsFlipped(bound), TAG);
    function = Reason.nameOf(bound);
    expression = new byte[bytes.remaining()];
    bytes.get(expression);
    this.inputTypes = inputTypes.toArray(DataType[]::new);
    resultType = bound.dataType();
  }

  private DispatchSite(DispatchSite site) {
    function = site.function;
    expression = site.expression;
    inputTypes = site.inputTypes;
    resultType = site.resultType;
  }

  /**
   * This site, for one execution. A subquery's value may be large, so it is not repeated in a
   * column.
   *
   * @param values the operator's scalar subqueries by their ids, with results in Catalyst's form
   * @param time what gets the nanoseconds that Spark's code takes
   */
  public DispatchSite forExecution(Map<Long, @Nullable Object> values, @Nullable SQLMetric time) {
    DispatchSite site = new DispatchSite(this);
    site.subqueries.putAll(values);
    site.time = time;
    return site;
  }

  /** What users call the expression. */
  public String function() {
    return function;
  }

  private @Nullable Object subqueryValue(long id) {
    if (!subqueries.containsKey(id)) {
      throw new IllegalStateException("The dispatcher was not given a subquery's value");
    }
    return subqueries.get(id);
  }

  /**
   * Starts on one partition. Call it, and the evaluator, on the task's thread.
   *
   * @param batchBytes the size at which a batch of results is full
   * @param valueBytes the size of the largest result
   */
  public Evaluator open(int partitionIndex, long batchBytes, long valueBytes) {
    return new Evaluator(partitionIndex, batchBytes, valueBytes);
  }

  /** Runs Spark's code over the batches of one partition, in order. */
  public final class Evaluator {
    private final int partitionIndex;
    private final long batchBytes;
    private final long valueBytes;
    private boolean mayShare = SQLConf.get().subexpressionEliminationEnabled();
    private @Nullable RowLoop loop;

    private Evaluator(int partitionIndex, long batchBytes, long valueBytes) {
      this.batchBytes = batchBytes;
      this.valueBytes = valueBytes;
      this.partitionIndex = partitionIndex;
    }

    /**
     * Takes over the batch of inputs, and fills the other array with the results for its leading
     * rows: for all, unless they grow large or take long. What Spark's code throws passes
     * unchanged, and leaves that array untouched.
     */
    public void evaluate(long inputArrayAddress, long outputArrayAddress) {
      long start = System.nanoTime();
      try (ArrowBatch inputs = ArrowBatch.take(inputArrayAddress, List.of(inputTypes));
          BatchWriter results =
              new BatchWriter(List.of(resultType), inputs.numRows(), valueBytes)) {
        BatchCursor rows = new BatchCursor(inputs, () -> results.isFull(batchBytes));
        run(rows, results.column(0));
        results.export(rows.passed(), outputArrayAddress);
      }
      if (time != null) {
        time.add(System.nanoTime() - start);
      }
    }

    private void run(BatchCursor rows, ColumnWriter results) {
      RowLoop current = loop == null ? start() : loop;
      // A failure may leave state behind, such as half a map, and the engine may try again with
      // fewer rows. So only a loop that has not failed is kept.
      loop = null;
      try {
        current.run(rows, results);
        loop = current;
      } catch (Exception e) {
        if (!current.sharesSubexpressions()) {
          throw e;
        }
        // A shared subexpression runs ahead of the AND or the null check that guards it. Spark
        // shares none in a filter, so only a failure without sharing counts.
        mayShare = false;
        rows.stepBack();
        run(rows, results);
      }
    }

    private RowLoop start() {
      ClassLoader loader = Utils.getContextOrSparkClassLoader();
      Expression bound =
          Trees.withSubqueryValues(
              Trees.withColumnsFlipped(
                  SERIALIZER.newInstance().deserialize(ByteBuffer.wrap(expression), loader, TAG)),
              DispatchSite.this::subqueryValue);
      return RowLoops.create(bound, mayShare && bound.deterministic(), partitionIndex);
    }
  }
}
