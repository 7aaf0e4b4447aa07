package dev.halley.tests.probe;

import dev.halley.annotations.EvalMode;
import dev.halley.proto.Node;
import dev.halley.proto.SqlType;
import dev.halley.serde.Constant;
import dev.halley.serde.Expr;
import dev.halley.serde.Exprs;
import dev.halley.serde.Input;
import dev.halley.serde.declared.KernelRow;
import dev.halley.serde.internal.Wire;
import dev.halley.types.WireValues;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.LambdaFunction;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.types.DataType;

/** What a serde made of a node: its calls, with a leaf for each argument. The last is the root. */
record Conversion(List<Node> nodes) {
  static Conversion of(Input<Expr> input) {
    List<Expr> leaves = input.slots().stream().map(slot -> leaf(slot.expression())).toList();
    return new Conversion(input.assemble(leaves).flatten().getNodesList());
  }

  /** The modes of a specimen's calls; none if it is refused. */
  static Set<EvalMode> modesOf(Specimen specimen) {
    return specimen.conversion().map(input -> of(input).modes()).orElse(Set.of());
  }

  Set<EvalMode> modes() {
    Set<EvalMode> modes = EnumSet.noneOf(EvalMode.class);
    nodes.stream().filter(Node::hasCall).forEach(node -> modes.add(modeOf(node)));
    return modes;
  }

  /** The first call that none of the rows takes, or a result that is not of Spark's type. */
  Optional<String> fault(List<KernelRow> rows, DataType sparksType) {
    List<SqlType> types = new ArrayList<>();
    for (Node node : nodes) {
      Optional<SqlType> type =
          node.hasCall() ? resultOf(node, rows, types) : Optional.of(node.getType());
      if (type.isEmpty()) {
        return Optional.of(
            "no declared row takes its call of "
                + node.getCall().getKernel()
                + " in "
                + modeOf(node)
                + " mode");
      }
      types.add(type.get());
    }
    SqlType result = types.get(types.size() - 1);
    return result.equals(WireValues.type(sparksType))
        ? Optional.empty()
        : Optional.of(
            "its result is " + result.getKind() + ", and Spark's is " + sparksType.simpleString());
  }

  private Optional<SqlType> resultOf(Node call, List<KernelRow> rows, List<SqlType> types) {
    List<Signature.Argument> arguments =
        call.getChildrenList().stream()
            .map(child -> new Signature.Argument(types.get(child), nodes.get(child).getKindCase()))
            .toList();
    Optional<SqlType> planned = call.hasType() ? Optional.of(call.getType()) : Optional.empty();
    return rows.stream()
        .filter(
            row ->
                row.kernel().equals(call.getCall().getKernel())
                    && row.modes().contains(modeOf(call)))
        .flatMap(row -> new Signature(row).apply(arguments, planned).stream())
        .findFirst();
  }

  private static EvalMode modeOf(Node call) {
    return EvalMode.valueOf(call.getCall().getMode().name());
  }

  private static Expr leaf(Expression argument) {
    if (argument instanceof Literal literal) {
      return Exprs.literal(Constant.of(literal.value(), literal.dataType()).orElseThrow());
    }
    Expr column = Wire.column(0, argument.dataType());
    return argument instanceof LambdaFunction
        ? Wire.lambda(List.of(), column, argument.dataType())
        : column;
  }
}
