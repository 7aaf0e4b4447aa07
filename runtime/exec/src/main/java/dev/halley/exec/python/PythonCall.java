package dev.halley.exec.python;

import static scala.jdk.javaapi.CollectionConverters.asJava;
import static scala.jdk.javaapi.CollectionConverters.asScala;

import dev.halley.exec.Scala;
import java.io.Serializable;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.TaskContext;
import org.apache.spark.api.python.ChainedPythonFunctions;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.PythonUDF;
import org.apache.spark.sql.execution.metric.SQLMetric;
import org.apache.spark.sql.execution.python.ArrowEvalPythonExec;
import org.apache.spark.sql.execution.python.EvalPythonEvaluatorFactory;
import org.apache.spark.sql.execution.python.EvalPythonExec.ArgumentMetadata;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import scala.Tuple2;
import scala.collection.immutable.Seq;

/** What a task needs to run one operator's Python functions. */
record PythonCall(
    EvalPythonEvaluatorFactory spark,
    Seq<Attribute> input,
    Seq<PythonUDF> udfs,
    Seq<Attribute> output,
    SQLMetric rows)
    implements Serializable {
  PythonCall(ArrowEvalPythonExec node, SQLMetric rows) {
    this(node.evaluatorFactory(), node.child().output(), node.udfs(), node.output(), rows);
  }

  /** Takes batches of the input's columns and the arguments, and gives the output's blocks. */
  Iterator<InternalRow> over(Iterator<ColumnarBatch> batches) {
    List<DataType> types = Scala.list(output).stream().map(Attribute::dataType).toList();
    return new Results(batches, types, input.size(), this::run, rows);
  }

  /** Spark's evaluator, shown no rows, says how the worker is to be told of the functions. */
  private Iterator<InternalRow> run(Iterator<InternalRow> arguments) {
    var describer =
        new EvalPythonEvaluatorFactory(input, udfs, output) {
          private static final long serialVersionUID = 1;

          transient Iterator<InternalRow> results = Collections.emptyIterator();

          @Override
          public scala.collection.Iterator<InternalRow> evaluate(
              Seq<Tuple2<ChainedPythonFunctions, Object>> functions,
              ArgumentMetadata[][] positions,
              scala.collection.Iterator<InternalRow> none,
              StructType schema,
              TaskContext task) {
            results =
                asJava(spark.evaluate(functions, positions, asScala(arguments), schema, task));
            return none;
          }
        };
    describer
        .createEvaluator()
        .eval(
            TaskContext.getPartitionId(),
            Scala.seq(List.of(scala.collection.Iterator.<InternalRow>empty())));
    return describer.results;
  }
}
