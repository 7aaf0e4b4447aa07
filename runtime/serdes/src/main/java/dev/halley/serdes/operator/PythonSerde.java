package dev.halley.serdes.operator;

import static dev.halley.annotations.SqlType.CARRIED;

import dev.halley.annotations.AcceptsTypes;
import dev.halley.annotations.Extracts;
import dev.halley.annotations.Serde;
import dev.halley.exec.Scala;
import dev.halley.exec.python.HalleyPythonExec;
import dev.halley.serde.Expr;
import dev.halley.serde.Input;
import dev.halley.serde.Inputs;
import dev.halley.serde.Operator;
import dev.halley.serde.Operators;
import dev.halley.serde.SinkSerde;
import java.util.List;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.python.ArrowEvalPythonExec;

/** pandas and Arrow UDFs. The engine computes their arguments. */
@Serde(of = ArrowEvalPythonExec.class)
@AcceptsTypes(CARRIED)
abstract class PythonSerde extends SinkSerde<ArrowEvalPythonExec> {
  @Extracts
  static Input<List<Expr>> inputs(ArrowEvalPythonExec node) {
    return Inputs.expressionsOver(Scala.list(node.child().output()), HalleyPythonExec.inputs(node));
  }

  Operator convert(List<Expr> inputs) {
    return Operators.project(inputs);
  }

  @Override
  public SparkPlan createExec(ArrowEvalPythonExec node, Operator operator) {
    return new HalleyPythonExec(node, operator);
  }
}
