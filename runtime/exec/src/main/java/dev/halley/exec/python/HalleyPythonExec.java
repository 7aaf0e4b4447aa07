package dev.halley.exec.python;

import dev.halley.annotations.Reads;
import dev.halley.exec.BlockBatchRdd;
import dev.halley.exec.EngineMetrics;
import dev.halley.exec.HalleyNode;
import dev.halley.exec.HalleyOperatorExec;
import dev.halley.exec.Scala;
import dev.halley.serde.Operator;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.NamedArgumentExpression;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.PythonUDF;
import org.apache.spark.sql.execution.ProjectExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.metric.SQLMetric;
import org.apache.spark.sql.execution.metric.SQLMetrics;
import org.apache.spark.sql.execution.python.ArrowEvalPythonExec;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;
import scala.Option;
import scala.jdk.javaapi.CollectionConverters;

/**
 * Adds the results of pandas and Arrow UDFs to the engine's batches. Its operator projects the
 * {@link #inputs}, and Spark's own code talks to the Python worker.
 */
public final class HalleyPythonExec extends HalleyNode {
  private static final long serialVersionUID = 1;

  @Reads({"resultAttrs", "evalType"})
  public HalleyPythonExec(SparkPlan spark, @Nullable Operator operator) {
    super(spark, operator);
  }

  /** The child's columns, and then the arguments, in the order in which Spark numbers them. */
  @Reads("udfs")
  public static List<Expression> inputs(ArrowEvalPythonExec node) {
    List<Expression> arguments = new ArrayList<>();
    Scala.list(node.udfs()).forEach(udf -> addArguments(udf, arguments));
    arguments.addAll(0, Scala.list(node.child().output()));
    return arguments;
  }

  private static void addArguments(Expression call, List<Expression> arguments) {
    for (Expression child : Scala.list(call.children())) {
      Expression value = child instanceof NamedArgumentExpression named ? named.value() : child;
      if (value instanceof PythonUDF) {
        addArguments(value, arguments);
      } else if (arguments.stream().noneMatch(known -> known.semanticEquals(value))) {
        arguments.add(value);
      }
    }
  }

  @Override
  protected HalleyNode rewrap(SparkPlan spark, @Nullable Operator operator) {
    return new HalleyPythonExec(spark, operator);
  }

  @Override
  protected Map<String, SQLMetric> createMetrics() {
    Map<String, SQLMetric> metrics =
        new HashMap<>(CollectionConverters.asJava(sparkNode().metrics()));
    metrics.put(
        EngineMetrics.ROWS, SQLMetrics.createMetric(sparkContext(), "number of output rows"));
    return metrics;
  }

  @Override
  public RDD<ColumnarBatch> doExecuteColumnar() {
    ArrowEvalPythonExec node = (ArrowEvalPythonExec) sparkNode();
    List<NamedExpression> columns = inputs(node).stream().map(HalleyPythonExec::named).toList();
    SparkPlan input =
        session()
            .withActive(
                () ->
                    new HalleyOperatorExec(
                        new ProjectExec(Scala.seq(columns), node.child()), operator()));
    PythonCall call = new PythonCall(node, longMetric(EngineMetrics.ROWS));
    return new BlockBatchRdd(
        Scala.mapPartitions(input.executeColumnar(), InternalRow.class, call::over), this);
  }

  private static NamedExpression named(Expression value) {
    return new Alias(
        value,
        "input",
        NamedExpression.newExprId(),
        Scala.seq(List.of()),
        Option.empty(),
        Scala.seq(List.of()));
  }
}
